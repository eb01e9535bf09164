#include <stdint.h>

// Calls `found` with each encoding that the bytes may be in, likeliest first, and ICU's confidence from 0 to 100.
void folio_detect_charsets(
    const char *bytes, int32_t count, void *context, void (*found)(void *context, const char *name, int32_t confidence));
