#include "report/svg.hpp"

#include <absl/strings/str_replace.h>

#include "core/text.hpp"
#include "report/prose.hpp"

namespace nimber {
namespace {

constexpr double kTop = 44;
constexpr double kKeyRow = 20;
constexpr double kDigitWidth = 7.6;

std::string escaped(std::string_view text) {
  return absl::StrReplaceAll(printable(text), {{"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}});
}

/// Cuts a wider text between two characters, and adds dots.
std::string cut_to(std::string_view text, std::size_t columns) {
  if (columns_of(text) <= columns) return std::string(text);
  text = text.substr(0, 4 * columns);
  while (columns_of(text) + 2 > columns && !text.empty()) text.remove_suffix(1);
  return std::string(text.substr(0, utf8_length(text))) + "...";
}

double text_width(const Axis& axis) {
  return kDigitWidth * static_cast<double>(std::max(fmt::formatted_size("{}", axis.least),
                                                    fmt::formatted_size("{}", axis.most)));
}

/// Multiples of 1, 2 or 5 times a power of ten, at most `most` of them.
std::vector<std::int64_t> ticks(const Axis& axis, double most) {
  Integer step = 1;
  for (int i = 0; (Integer(axis.most) - axis.least) / step >= static_cast<int>(most); ++i)
    step = i % 3 == 1 ? step * 5 / 2 : step * 2;
  std::vector<std::int64_t> numbers;
  for (Integer tick = ceil_divide(axis.least, step) * step; tick <= axis.most; tick += step)
    numbers.push_back(tick.to_int64().value_or(0));
  return numbers;
}

}  // namespace

std::string svg_text(double x, double y, std::string_view text, std::string_view attributes) {
  return fmt::format("<text x='{:.1f}' y='{:.1f}' {}>{}</text>\n", x, y, attributes, escaped(text));
}

std::string svg_document(std::string_view title, double margin, double width, double height,
                         std::string_view body) {
  constexpr std::size_t kLongestTitle = 280;
  constexpr double kLetterWidth = 10;
  constexpr double kEdge = 6;
  const std::string heading = cut_to(title, static_cast<std::size_t>((width - 2 * kEdge) / kLetterWidth));
  const double start =
      std::clamp(width - kEdge - kLetterWidth * static_cast<double>(columns_of(heading)), kEdge, margin);
  return fmt::format(
      "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 {0:.0f} {1:.0f}' width='{0:.0f}' "
      "height='{1:.0f}' font-family='sans-serif' font-size='12' fill='#222'>\n"
      "<title>{2}</title>\n<rect width='100%' height='100%' fill='#fff'/>\n{3}{4}</svg>\n",
      width, height, escaped(cut_to(title, kLongestTitle)),
      svg_text(start, 26, heading, "font-size='16' font-weight='bold'"), body);
}

Svg::Svg(std::string_view title, Axis x, Axis y, double width, double height)
    : x_(std::move(x)),
      y_(std::move(y)),
      left_(44 + text_width(y_)),
      width_(width),
      height_(height),
      title_(title) {}

double Svg::x_of(std::int64_t number) const { return left_ + width_ * (x_.share(number) + 0.5 / x_.count()); }
double Svg::y_of(std::int64_t number) const {
  return kTop + height_ * (1 - y_.share(number) - 0.5 / y_.count());
}

void Svg::dot(std::int64_t x, std::int64_t y, double radius, std::string_view colour) {
  body_ += fmt::format("<circle cx='{:.1f}' cy='{:.1f}' r='{:.1f}' fill='{}'/>\n", x_of(x), y_of(y), radius,
                       colour);
}

void Svg::rectangle(double x, double y, double width, double height, std::string_view colour) {
  body_ += fmt::format("<rect x='{:.1f}' y='{:.1f}' width='{:.1f}' height='{:.1f}' fill='{}'/>\n", x, y,
                       width, height, colour);
}

void Svg::band(std::int64_t first_x, std::int64_t last_x, std::string_view colour) {
  rectangle(left_ + width_ * x_.share(first_x), kTop,
            std::max(2.0, width_ * (x_.share(last_x + 1) - x_.share(first_x))), height_, colour);
}

void Svg::layer(std::span<const std::uint8_t> bins, std::size_t columns, std::uint8_t level,
                std::string_view colour) {
  std::string path;
  for (std::size_t start = 0, end = 0; start < bins.size(); start = end) {
    for (end = start + 1; end % columns != 0 && bins[end] == bins[start];) ++end;
    if (bins[start] == level)
      path += fmt::format("M{} {}.5h{}", start % columns, start / columns, end - start);
  }
  if (path.empty()) return;
  const std::size_t rows = bins.size() / columns;
  body_ += fmt::format(
      "<path transform='translate({} {}) scale({} {})' stroke='{}' shape-rendering='crispEdges' d='{}'/>\n",
      left_, kTop + height_, width_ / static_cast<double>(columns), -height_ / static_cast<double>(rows),
      colour, path);
}

void Svg::key(std::span<const std::string_view> colours, std::string_view text) {
  const double y = kTop + height_ + 54 + kKeyRow * key_rows_++;
  const double swatch = colours.size() > 1 && width_ < 400 ? 4 : 12;
  double x = left_;
  for (const std::string_view colour : colours)
    rectangle(std::exchange(x, x + swatch), y, swatch, 12, colour);
  body_ += svg_text(x + 8, y + 10.5, text);
}

std::string Svg::finish() {
  const double bottom = kTop + height_;
  std::string lines = fmt::format("M{} {}V{}h{}", left_, kTop, bottom, width_);
  for (const std::int64_t tick : ticks(x_, std::min(11.0, width_ / (text_width(x_) + 24)))) {
    lines += fmt::format("M{:.1f} {}v5", x_of(tick), bottom);
    body_ += svg_text(x_of(tick), bottom + 19, std::to_string(tick), "text-anchor='middle'");
  }
  for (const std::int64_t tick : ticks(y_, 11)) {
    lines += fmt::format("M{} {:.1f}h-5", left_, y_of(tick));
    body_ += svg_text(left_ - 8, y_of(tick) + 4, std::to_string(tick), "text-anchor='end'");
  }
  body_ += svg_text(left_ + width_ / 2, bottom + 39, x_.name, "text-anchor='middle'");
  body_ += svg_text(-kTop - height_ / 2, 20, y_.name, "text-anchor='middle' transform='rotate(-90)'");
  body_ += fmt::format("<path d='{}' fill='none' stroke='#555'/>\n", lines);
  return svg_document(title_, left_, left_ + width_ + 16 + text_width(x_) / 2,
                      bottom + 60 + kKeyRow * key_rows_, body_);
}

}  // namespace nimber
