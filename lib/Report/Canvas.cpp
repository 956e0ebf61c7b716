#include "Canvas.h"

#include "fabc/Formats/Xml.h"

#include "llvm/Support/ConvertUTF.h"

namespace fabc::report {
namespace {

bool startsCharacter(char byte) { return (byte & 0xC0) != 0x80; }

} // namespace

Paint paintOfTier(uint32_t tier) {
  static constexpr Paint switches[] = {colour::leaf, colour::spine,
                                       colour::core};
  return tier == 0 ? colour::host : switches[(tier - 1) % std::size(switches)];
}

int Font::widthOf(llvm::StringRef text) const {
  // In hundredths of an em. Scripts from U+3000 on are square.
  int width = 0;
  for (const char byte : text)
    if (startsCharacter(byte))
      width += static_cast<unsigned char>(byte) >= 0xE3 ? 100
               : isBold                                 ? 66
                                                        : 60;
  return width * size / 100;
}

std::string Font::fit(llvm::StringRef text, int width) const {
  if (widthOf(text) <= width)
    return text.str();
  // Names differ most at their ends, so both ends are kept.
  size_t head = 0, tail = text.size();
  for (bool isHeadsTurn = false;; isHeadsTurn = !isHeadsTurn) {
    size_t nextHead = head, nextTail = tail;
    if (isHeadsTurn)
      nextHead += llvm::getNumBytesForUTF8(text[head]);
    else
      do
        --nextTail;
      while (nextTail > head && !startsCharacter(text[nextTail]));
    if (nextHead >= nextTail || widthOf(text.take_front(nextHead)) + size +
                                        widthOf(text.drop_front(nextTail)) >
                                    width)
      return fmt::format("{}…{}", text.take_front(head), text.drop_front(tail));
    head = nextHead;
    tail = nextTail;
  }
}

void Canvas::addEscaped(llvm::StringRef words) {
  llvm::raw_string_ostream out(body);
  out << XmlText{words};
}

void Canvas::rect(const Box &box, const Paint &paint, int radius) {
  markup(R"(<rect x="{}" y="{}" width="{}" height="{}" fill="{}")", box.x,
         box.y, box.width, box.height, paint.fill);
  if (paint.stroke != "none")
    markup(R"( stroke="{}")", paint.stroke);
  if (radius > 0)
    markup(R"( rx="{}")", radius);
  body += "/>\n";
}

void Canvas::stroke(llvm::StringRef outline, llvm::StringRef colour,
                    int strokeWidth, double opacity) {
  markup(R"(<path d="{}" fill="none" stroke="{}" stroke-width="{}")", outline,
         colour, strokeWidth);
  if (opacity < 1)
    markup(R"( stroke-opacity="{}")", opacity);
  body += "/>\n";
}

void Canvas::dot(int x, int y, double radius, llvm::StringRef title,
                 llvm::StringRef fill) {
  markup(R"(<circle cx="{}" cy="{}" r="{}")", x, y, radius);
  if (!fill.empty())
    markup(R"( fill="{}")", fill);
  body += "><title>";
  addEscaped(title);
  body += "</title></circle>\n";
}

void Canvas::text(int x, int baseline, llvm::StringRef words,
                  const Font &font) {
  if (words.empty())
    return;
  markup(R"(<text x="{}" y="{}" font-size="{}" fill="{}")", x, baseline,
         font.size, font.fill);
  if (font.anchor != Anchor::Start)
    body += font.anchor == Anchor::End ? R"( text-anchor="end")"
                                       : R"( text-anchor="middle")";
  if (font.isBold)
    body += R"( font-weight="600")";
  if (!font.isUpright)
    markup(" transform=\"rotate(-90 {} {})\"", x, baseline);
  body += '>';
  addEscaped(words);
  body += "</text>\n";
}

void Canvas::addLine(llvm::StringRef words, const Font &font, int indent) {
  height += 15;
  text(indent, height - 3, words, font);
  width = std::max(width, indent + font.widthOf(words));
}

void Canvas::item(const Item &item, llvm::function_ref<void()> draw) {
  markup(R"(<g data-{}="{}" data-phase="{}"{}><title>)", item.kind, item.index,
         indexOf(item.phase), item.isFaded ? R"( opacity="0.3")" : "");
  addEscaped(item.title);
  body += "</title>\n";
  draw();
  body += "</g>\n";
}

void Canvas::place(const Canvas &other, int x, int y) {
  markup("<g transform=\"translate({} {})\">\n{}</g>\n", x, y, other.body);
  width = std::max(width, x + other.width);
  height = std::max(height, y + other.height);
}

void Canvas::write(llvm::raw_ostream &out, llvm::StringRef title) const {
  print(out,
        R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" )"
        R"(viewBox="0 0 {0} {1}" font-family="system-ui, Helvetica, Arial, )"
        R"(sans-serif" aria-label=")",
        width, height);
  out << XmlText{title} << "\">\n";
  print(out, "<rect width=\"{}\" height=\"{}\" fill=\"{}\"/>\n", width, height,
        colour::paper);
  out << body << "</svg>\n";
}

} // namespace fabc::report
