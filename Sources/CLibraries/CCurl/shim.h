#include <curl/curl.h>

// curl_easy_setopt is variadic, which Swift cannot call.

typedef size_t (*folio_curl_callback)(char *bytes, size_t size, size_t count, void *owner);

// A negative body size means that there is no body.
static inline void folio_curl_prepare(CURL *easy, const char *url, struct curl_slist *headers, int is_head,
                                      curl_off_t body_size, void *owner, folio_curl_callback send_body,
                                      folio_curl_callback take_header, folio_curl_callback take_body) {
  curl_easy_setopt(easy, CURLOPT_URL, url);
  curl_easy_setopt(easy, CURLOPT_HTTPHEADER, headers);
  curl_easy_setopt(easy, CURLOPT_NOSIGNAL, 1L);
  curl_easy_setopt(easy, CURLOPT_SUPPRESS_CONNECT_HEADERS, 1L);
  curl_easy_setopt(easy, CURLOPT_BUFFERSIZE, 256L * 1024);
  curl_easy_setopt(easy, CURLOPT_HEADERFUNCTION, take_header);
  curl_easy_setopt(easy, CURLOPT_HEADERDATA, owner);
  curl_easy_setopt(easy, CURLOPT_WRITEFUNCTION, take_body);
  curl_easy_setopt(easy, CURLOPT_WRITEDATA, owner);
  if (is_head) curl_easy_setopt(easy, CURLOPT_NOBODY, 1L);
  if (body_size < 0) return;
  curl_easy_setopt(easy, CURLOPT_POST, 1L);
  curl_easy_setopt(easy, CURLOPT_POSTFIELDSIZE_LARGE, body_size);
  curl_easy_setopt(easy, CURLOPT_READFUNCTION, send_body);
  curl_easy_setopt(easy, CURLOPT_READDATA, owner);
}

static inline void folio_curl_trust(CURL *easy, const char *file) { curl_easy_setopt(easy, CURLOPT_CAINFO, file); }

static inline void folio_curl_bypass_proxy(CURL *easy) { curl_easy_setopt(easy, CURLOPT_NOPROXY, "*"); }
