// Swift must not see ICU's headers, which clash with those of the copy within Foundation.
#include "CCharsetDetector.h"

#include <unicode/ucsdet.h>

void folio_detect_charsets(
    const char *bytes, int32_t count, void *context, void (*found)(void *context, const char *name, int32_t confidence)) {
  UErrorCode status = U_ZERO_ERROR;
  UCharsetDetector *detector = ucsdet_open(&status);
  ucsdet_setText(detector, bytes, count, &status);
  int32_t matches = 0;
  const UCharsetMatch **all = ucsdet_detectAll(detector, &matches, &status);
  for (int32_t index = 0; U_SUCCESS(status) && index < matches; index++) {
    found(context, ucsdet_getName(all[index], &status), ucsdet_getConfidence(all[index], &status));
  }
  ucsdet_close(detector);
}
