#pragma once
#include <GlobalParams.h>
#include <poppler/glib/poppler.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/resource.h>

// prctl is variadic, so Swift cannot call it.
inline void folio_die_with_parent(void) { prctl(PR_SET_PDEATHSIG, SIGKILL); }

inline void folio_set_poppler_data(const char *folder) { GlobalParamsIniter::setCustomDataDir(folder); }
