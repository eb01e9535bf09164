// Reports what a page draws, which poppler's GLib interface does not. It decides nothing.
// This is a header, since SwiftPM would link a C++ target, and so poppler, into every client of FolioKit.
#pragma once
#include <Annot.h>
#include <Form.h>
#include <GfxFont.h>
#include <GfxState.h>
#include <Page.h>
#include <TextOutputDev.h>
#include <limits.h>
#include <math.h>
#include <poppler/glib/poppler.h>

// Places are in points from the top left corner of the page as it is shown.
struct FolioRect {
  double left, top, right, bottom;
};

struct FolioInk {
  // 0xRRGGBB, or -1 for a pattern.
  int colour;
  double opacity;
  // False where a mask, a blend or a clip of another shape than a rectangle may let the page show through.
  bool isPlain;
  FolioRect clip;
};

struct FolioGlyph {
  // Where it starts on the baseline, how far it advances, and the direction of the baseline.
  double x, y, dx, dy, angle;
  double size;
  // PDF's text rendering mode.
  int mode;
  FolioInk ink;
  const unsigned *characters;
  int count;
  bool hasCharacterMap;
};

struct FolioPoint {
  double x, y;
  bool isControl;
};

struct FolioSubpath {
  const FolioPoint *points;
  int count;
  // Negative for a fill.
  double lineWidth;
  bool isWholePath;
  FolioInk ink;
};

// A character of one of poppler's words.
struct FolioLetter {
  unsigned character;
  FolioRect box;
  double size;
  int turns;
  const char *font;
  bool endsRun, endsWord;
};

struct FolioTracer {
  void *context;
  // Only a glyph for which this is true becomes part of a word.
  bool (*glyph)(void *, const FolioGlyph *);
  void (*subpath)(void *, const FolioSubpath *);
  // An image fills `unit`. A pattern or a shading lies somewhere within `clip`.
  void (*picture)(void *, FolioRect unit, FolioRect clip);
  void (*widget)(void *, unsigned id, FolioRect);
  void (*letter)(void *, const FolioLetter *);
};

namespace folio {

inline FolioRect bounds(const double *matrix, double x1, double y1, double x2, double y2) {
  FolioRect box = {INFINITY, INFINITY, -INFINITY, -INFINITY};
  for (int corner = 0; corner < 4; corner++) {
    double u = corner & 1 ? x2 : x1, v = corner & 2 ? y2 : y1;
    double x = matrix[0] * u + matrix[2] * v + matrix[4], y = matrix[1] * u + matrix[3] * v + matrix[5];
    box = {fmin(box.left, x), fmin(box.top, y), fmax(box.right, x), fmax(box.bottom, y)};
  }
  return box;
}

class Device final : public TextOutputDev {
 public:
  Matrix pageMatrix = {};

  explicit Device(const FolioTracer &tracer) : TextOutputDev(nullptr, true, 0, false, false), tracer(tracer) {}

  // Colours need no profile here.
  void initGfxState(GfxState *) override {}

  void startPage(int number, GfxState *state, XRef *xref) override {
    state->getCTM(&pageMatrix);
    current = state;
    TextOutputDev::startPage(number, state, xref);
  }

  void saveState(GfxState *) override { depth++; }

  void restoreState(GfxState *state) override {
    current = state;
    colour = unknown;
    if (--depth < maskedFrom) maskedFrom = INT_MAX;
    TextOutputDev::restoreState(state);
  }

  void updateCTM(GfxState *state, double, double, double, double, double, double) override { current = state; }
  void updateFillColorSpace(GfxState *) override { colour = unknown; }
  void updateFillColor(GfxState *) override { colour = unknown; }
  void clip(GfxState *state) override { noteClip(state); }
  void eoClip(GfxState *state) override { noteClip(state); }

  // poppler asks this before each image, pattern and shading. A no spares decoding them.
  bool needNonText() override {
    Matrix matrix;
    current->getCTM(&matrix);
    tracer.picture(tracer.context, bounds(matrix.m, 0, 0, 1, 1), clipOf(current));
    return false;
  }

  // The state inside a group does not show the group's own opacity.
  void beginTransparencyGroup(GfxState *, const double *, GfxColorSpace *, bool, bool, bool) override { mask(); }
  void setSoftMask(GfxState *, const double *, bool, Function *, GfxColor *) override { mask(); }

  void stroke(GfxState *state) override { trace(state, state->getTransformedLineWidth()); }
  void fill(GfxState *state) override { trace(state, -1); }
  void eoFill(GfxState *state) override { trace(state, -1); }

  void drawChar(GfxState *state, double x, double y, double dx, double dy, double originX, double originY,
                CharCode code, int length, const Unicode *characters, int count) override {
    FolioGlyph glyph;
    double across, down;
    state->transform(x, y, &glyph.x, &glyph.y);
    state->transformDelta(dx, dy, &glyph.dx, &glyph.dy);
    state->textTransformDelta(state->getFontSize() * state->getHorizScaling(), 0, &across, &down);
    state->transformDelta(across, down, &across, &down);
    glyph.angle = down == 0 && across > 0 ? 0 : atan2(down, across);
    glyph.size = state->getTransformedFontSize();
    glyph.mode = state->getRender();
    glyph.ink = inkOf(state);
    glyph.characters = characters;
    glyph.count = characters ? count : 0;
    glyph.hasCharacterMap = state->getFont() && state->getFont()->hasToUnicodeCMap();
    if (!tracer.glyph(tracer.context, &glyph)) return;
    // poppler makes one word, on one baseline, of touching runs whose characters count on: ½ would become 12.
    double rise = (glyph.y - lastY) * cos(glyph.angle) - (glyph.x - lastX) * sin(glyph.angle);
    if (fabs(rise) > glyph.size / 5) incCharCount(1);
    lastX = glyph.x;
    lastY = glyph.y;
    TextOutputDev::drawChar(state, x, y, dx, dy, originX, originY, code, length, characters, count);
  }

 private:
  static constexpr int unknown = -2;

  const FolioTracer &tracer;
  GfxState *current = nullptr;
  int colour = unknown;
  double lastX = 0, lastY = 0;
  // How many states are saved, and the depth from which paint may not cover what is under it.
  int depth = 0, maskedFrom = INT_MAX;

  static FolioRect clipOf(GfxState *state) {
    FolioRect clip;
    state->getClipBBox(&clip.left, &clip.top, &clip.right, &clip.bottom);
    return clip;
  }

  FolioInk inkOf(GfxState *state) {
    if (colour == unknown) {
      GfxRGB rgb;
      state->getFillRGB(&rgb);
      bool isPattern = state->getFillColorSpace()->getMode() == csPattern;
      colour = isPattern ? -1 : colToByte(rgb.r) << 16 | colToByte(rgb.g) << 8 | colToByte(rgb.b);
    }
    bool isPlain = depth < maskedFrom && state->getBlendMode() == gfxBlendNormal && !state->getFillOverprint();
    return {colour, state->getFillOpacity(), isPlain, clipOf(state)};
  }

  void mask() {
    if (depth < maskedFrom) maskedFrom = depth;
  }

  void noteClip(GfxState *state) {
    current = state;
    auto *path = state->getPath();
    bool isBox = path->getNumSubpaths() == 1 && path->getSubpath(0)->getNumPoints() <= 5;
    if (!isBox) mask();
  }

  void trace(GfxState *state, double lineWidth) {
    auto *path = state->getPath();
    FolioInk ink = inkOf(state);
    if (lineWidth >= 0) ink.opacity = state->getStrokeOpacity();
    for (int index = 0; index < path->getNumSubpaths(); index++) {
      auto *subpath = path->getSubpath(index);
      int count = subpath->getNumPoints();
      FolioPoint *points = g_new(FolioPoint, count);
      for (int point = 0; point < count; point++) {
        state->transform(subpath->getX(point), subpath->getY(point), &points[point].x, &points[point].y);
        points[point].isControl = subpath->getCurve(point);
      }
      FolioSubpath traced = {points, count, lineWidth, path->getNumSubpaths() == 1, ink};
      tracer.subpath(tracer.context, &traced);
      g_free(points);
    }
  }
};

// The start of poppler-glib's own record of a page, which it has kept since its first release.
struct GLibPage {
  GObject parent;
  PopplerDocument *document;
  Page *page;
};

// Other annotations would pass for rules or fills, and a form's values are asked for by their widgets.
inline bool isContent(Annot *annotation, void *) {
  auto type = annotation->getType();
  return type == Annot::typeFreeText || type == Annot::typeStamp || type == Annot::typeStrikeOut ||
         type == Annot::typeWatermark;
}

inline void traceWords(Device &device, const FolioTracer &tracer) {
  for (auto *flow = device.getFlows(); flow; flow = flow->getNext())
    for (auto *block = flow->getBlocks(); block; block = block->getNext())
      for (auto *line = block->getLines(); line; line = line->getNext())
        for (auto *word = line->getWords(); word; word = word->getNext())
          for (int index = 0; index < word->getLength(); index++) {
            auto *font = word->getFontName(index);
            bool isLast = index + 1 == word->getLength();
            FolioLetter letter = {*word->getChar(index), {}, word->getFontSize(), word->getRotation(),
                                  font ? font->c_str() : "", isLast,
                                  isLast && (word->hasSpaceAfter() || !word->getNext())};
            word->getCharBBox(index, &letter.box.left, &letter.box.top, &letter.box.right, &letter.box.bottom);
            tracer.letter(tracer.context, &letter);
          }
}

inline void traceWidgets(Page *page, const Matrix &matrix, const FolioTracer &tracer) {
  auto widgets = page->getFormWidgets();
  for (int index = 0; index < widgets->getNumWidgets(); index++) {
    FormWidget *widget = widgets->getWidget(index);
    auto annotation = widget->getWidgetAnnotation();
    if (!annotation || annotation->getFlags() & (Annot::flagHidden | Annot::flagNoView)) continue;
    double x1, y1, x2, y2;
    widget->getRect(&x1, &y1, &x2, &y2);
    tracer.widget(tracer.context, widget->getID(), bounds(matrix.m, x1, y1, x2, y2));
  }
}

}  // namespace folio

// Reports glyphs, paths and pictures in the order of drawing, then the form's widgets, and then the words.
inline void folio_trace_page(PopplerPage *handle, FolioTracer tracer) {
  Page *page = reinterpret_cast<folio::GLibPage *>(handle)->page;
  folio::Device device(tracer);
  page->displaySlice(&device, 72, 72, 0, false, true, -1, -1, -1, -1, false, nullptr, nullptr, folio::isContent);
  folio::traceWidgets(page, device.pageMatrix, tracer);
  folio::traceWords(device, tracer);
}
