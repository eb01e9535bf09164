// Tesseract and Leptonica bring some fifty libraries with them, so they are loaded only when a page needs them.
#pragma once
#include <dlfcn.h>
#include <leptonica/allheaders.h>
#include <stdio.h>
#include <tesseract/capi.h>

#define FOLIO_TESSERACT(X)                                                                                       \
  X(TessBaseAPICreate) X(TessBaseAPIDelete) X(TessBaseAPIInit3) X(TessBaseAPISetVariable)                        \
  X(TessBaseAPISetPageSegMode) X(TessBaseAPISetImage2) X(TessBaseAPISetSourceResolution) X(TessBaseAPIRecognize) \
  X(TessBaseAPISetRectangle) X(TessBaseAPIClear) X(TessBaseAPIIsValidWord) X(TessBaseAPIDetectOrientationScript)

// Swift would link the classes that these take, so only folio_each_word calls them.
#define FOLIO_ITERATORS(X)                                                                                       \
  X(TessBaseAPIGetIterator) X(TessResultIteratorDelete) X(TessResultIteratorNext) X(TessDeleteText)              \
  X(TessResultIteratorGetPageIterator) X(TessResultIteratorGetUTF8Text) X(TessResultIteratorConfidence)          \
  X(TessResultIteratorWordFontAttributes) X(TessPageIteratorBoundingBox) X(TessPageIteratorBaseline)             \
  X(TessPageIteratorIsAtBeginningOf)

#define FOLIO_LEPTONICA(X)                                                                                       \
  X(pixCreate) X(pixDestroy) X(pixGetData) X(pixGetWpl) X(pixGetWidth) X(pixGetHeight) X(pixGetXRes)             \
  X(pixGetYRes) X(pixReadStream) X(pixReadStreamTiff) X(tiffGetCount) X(pixRemoveAlpha) X(pixConvertTo8)         \
  X(pixConvertTo32) X(pixGetDepth) X(pixScaleToSize) X(pixBackgroundNormSimple) X(pixThresholdToBinary)          \
  X(pixFindSkewSweepAndSearch) X(pixOrientDetect) X(pixRotate) X(pixRotateOrth) X(pixOpenBrick)                  \
  X(pixDilateBrick) X(pixConnCompBB) X(boxaGetCount) X(boxaGetBoxGeometry) X(boxaDestroy) X(pixCountPixels)

#define FOLIO_DECLARE(name) decltype(&::name) name;
#define FOLIO_FIND(name) \
  if (!(functions.name = reinterpret_cast<decltype(&::name)>(dlsym(library, #name)))) return nullptr;

struct FolioTesseract {
  FOLIO_TESSERACT(FOLIO_DECLARE) FOLIO_LEPTONICA(FOLIO_DECLARE)
};

struct FolioAllFunctions : FolioTesseract {
  FOLIO_ITERATORS(FOLIO_DECLARE)
};

// Null if the library or any of the functions is missing.
inline const FolioTesseract *folio_load_tesseract(void) {
  static FolioAllFunctions functions;
  void *library = dlopen("libtesseract.so.5", RTLD_LAZY);
  if (!library) return nullptr;
  FOLIO_TESSERACT(FOLIO_FIND) FOLIO_ITERATORS(FOLIO_FIND) FOLIO_LEPTONICA(FOLIO_FIND)
  return &functions;
}

struct FolioSpan {
  int x1, y1, x2, y2;
};

struct FolioWord {
  const char *text;
  FolioSpan box, baseline;
  float confidence;
  int points;
  bool startsLine;
};

inline void folio_each_word(TessBaseAPI *engine, void *context, void (*visit)(void *, FolioWord)) {
  auto *all = static_cast<const FolioAllFunctions *>(folio_load_tesseract());
  auto *words = all->TessBaseAPIGetIterator(engine);
  if (!words) return;
  auto *place = all->TessResultIteratorGetPageIterator(words);
  const auto line = tesseract::RIL_TEXTLINE, level = tesseract::RIL_WORD;
  do {
    FolioWord word = {all->TessResultIteratorGetUTF8Text(words, level)};
    if (!word.text) continue;
    FolioSpan &box = word.box, &base = word.baseline;
    int unused;
    all->TessPageIteratorBoundingBox(place, level, &box.x1, &box.y1, &box.x2, &box.y2);
    all->TessPageIteratorBaseline(place, line, &base.x1, &base.y1, &base.x2, &base.y2);
    all->TessResultIteratorWordFontAttributes(words, &unused, &unused, &unused, &unused, &unused, &unused,
                                              &word.points, &unused);
    word.confidence = all->TessResultIteratorConfidence(words, level);
    word.startsLine = all->TessPageIteratorIsAtBeginningOf(place, line);
    visit(context, word);
    all->TessDeleteText(word.text);
  } while (all->TessResultIteratorNext(words, level));
  all->TessResultIteratorDelete(words);
}

// Leptonica hid this structure in 1.83, so Swift sees a different pointer by version.
typedef PIX *FolioImage;

// cairo's pixels are 0x00RRGGBB. Leptonica's are 0xRRGGBBAA, or four greys to a word.
inline void folio_copy_grey(const l_uint32 *source, l_uint32 *grey, int width, int height, int wordsPerRow) {
  for (int y = 0; y < height; y++, grey += wordsPerRow)
    for (int x = 0; x < width; x++, source++)
      SET_DATA_BYTE(grey, x, ((*source >> 16 & 255) * 77 + (*source >> 8 & 255) * 150 + (*source & 255) * 29) >> 8);
}

inline void folio_drop_alpha(l_uint32 *pixels, long count) {
  for (long index = 0; index < count; index++) pixels[index] >>= 8;
}
