#include <histedit.h>
#include <langinfo.h>
#include <locale.h>
#include <stdio.h>
#include <string.h>
#include <wchar.h>

// libedit is set up through variadic functions, which Swift cannot call.

static inline EditLine *folio_editor_open(History *past, void *owner, char *(*prompt)(EditLine *),
                                          int (*read_character)(EditLine *, wchar_t *)) {
  // libedit shows only what the locale can encode, and Folio reads and writes UTF-8.
  setlocale(LC_CTYPE, "");
  if (strcmp(nl_langinfo(CODESET), "UTF-8") != 0 && !setlocale(LC_CTYPE, "C.UTF-8")) setlocale(LC_CTYPE, "UTF-8");
  EditLine *editor = el_init("folio", stdin, stderr, stderr);
  if (!editor) return NULL;
  HistEvent event;
  history(past, &event, H_SETSIZE, 1000);
  history(past, &event, H_SETUNIQUE, 1);
  el_set(editor, EL_HIST, history, past);
  el_set(editor, EL_CLIENTDATA, owner);
  el_set(editor, EL_PROMPT, prompt);
  el_set(editor, EL_EDITOR, "emacs");
  el_set(editor, EL_BIND, "^R", "em-inc-search-prev", NULL);
  el_set(editor, EL_BIND, "^W", "ed-delete-prev-word", NULL);
  el_set(editor, EL_BIND, "\\e[3~", "ed-delete-next-char", NULL);
  el_wset(editor, EL_GETCFN, read_character);
  el_source(editor, NULL);
  return editor;
}

static inline void *folio_editor_owner(EditLine *editor) {
  void *owner = NULL;
  el_get(editor, EL_CLIENTDATA, &owner);
  return owner;
}

static inline void folio_history_add(History *past, const char *line) {
  HistEvent event;
  history(past, &event, H_ENTER, line);
}
