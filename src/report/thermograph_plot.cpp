// As in the books, values grow to the left, and the tax upwards.
#include "report/report.hpp"

#include <cmath>

#include "report/svg.hpp"

namespace nimber {
namespace {

constexpr double kLeftEdge = 90;
constexpr double kGround = 360;
constexpr double kPlotHeight = 300;
constexpr BySide<std::string_view> kWallColours{"#0072b2", "#d55e00"};

/// Either number may be too large for a double.
double ratio(const Dyadic& part, const Dyadic& whole) {
  constexpr std::int64_t kFine = 1 << 20;
  const std::size_t exponent = std::max(part.exponent(), whole.exponent());
  return static_cast<double>(word(part.over(exponent) * kFine / whole.over(exponent))) / kFine;
}

std::string short_text(const Dyadic& number) {
  constexpr std::size_t kLongest = 12;
  const std::string text = number.text();
  return text.size() <= kLongest ? text : text.substr(0, kLongest - 3) + "...";
}

class ThermographPlot {
 public:
  ThermographPlot(const Thermograph& graph, double width)
      : graph_(graph), width_(width), unit_(graph.temperature > Dyadic() ? graph.temperature : Dyadic(1)) {}

  std::string body() {
    svg_ = fmt::format("<path d='M{} {}V{}h{}' fill='none' stroke='#555'/>\n", kLeftEdge,
                       kGround - kPlotHeight, kGround, width_);
    const Dyadic& peak = graph_.walls.left.back().tax;
    mark(peak, graph_.mean);
    for (const Side side : kSides) {
      std::string points;
      for (const auto& [tax, value, fall] : graph_.walls[side]) {
        mark(tax, in_favour_of(side, value));
        points += fmt::format("{:.1f},{:.1f} ", x_of(in_favour_of(side, value)), y_of(tax));
      }
      svg_ += fmt::format(
          "<polyline points='{}' fill='none' stroke='{}' stroke-width='3' stroke-linecap='round'/>\n", points,
          kWallColours[side]);
      svg_ += svg_text(kLeftEdge + (side == Side::left ? 20 : width_), kGround - kPlotHeight + 12,
                       tr("{} starts", side_in_words(side)),
                       fmt::format("fill='{}' text-anchor='{}'", kWallColours[side],
                                   side == Side::left ? "start" : "end"));
    }
    svg_ += fmt::format(
        "<path d='M{:.1f} {:.1f}V{}m-5 9l5 -9l5 9' fill='none' stroke='#222' stroke-width='3'/>\n",
        x_of(graph_.mean), y_of(peak), kGround - kPlotHeight);
    return svg_ +
           svg_text(kLeftEdge + width_ / 2, kGround + 39, tr("value, greater to the left"),
                    "text-anchor='middle'") +
           svg_text(kPlotHeight / 2 - kGround, 16, tr("tax on each move"),
                    "text-anchor='middle' transform='rotate(-90)'") +
           svg_text(kLeftEdge, kGround + 64,
                    tr("temperature {}, mean {}", short_text(graph_.temperature), short_text(graph_.mean)));
  }

 private:
  // No stop is further from the mean than the temperature.
  [[nodiscard]] double x_of(const Dyadic& value) const {
    return kLeftEdge + width_ / 2 - 0.43 * width_ * ratio(value - graph_.mean, unit_);
  }
  [[nodiscard]] double y_of(const Dyadic& tax) const {
    return kGround - 0.75 * kPlotHeight * ratio(tax, unit_);
  }

  /// Draws guides from a corner to both axes. Each gets its number, unless another number is in the way.
  void mark(const Dyadic& tax, const Dyadic& value) {
    const double x = x_of(value);
    const double y = y_of(tax);
    const auto reserve = [](std::vector<double>& taken, double place, double room) {
      if (std::ranges::any_of(taken, [&](double other) { return std::abs(other - place) < room; }))
        return false;
      taken.push_back(place);
      return true;
    };
    svg_ += fmt::format("<path d='M{} {:.1f}H{:.1f}V{}' fill='none' stroke='#aaa' stroke-dasharray='2 4'/>\n",
                        kLeftEdge, y, x, kGround);
    if (reserve(labelled_xs_, x, 8 * static_cast<double>(short_text(value).size()) + 12))
      svg_ += svg_text(x, kGround + 19, short_text(value), "text-anchor='middle'");
    if (reserve(labelled_ys_, y, 14))
      svg_ += svg_text(kLeftEdge - 8, y + 4, short_text(tax), "text-anchor='end'");
  }

  const Thermograph& graph_;
  double width_;
  Dyadic unit_;
  std::string svg_;
  std::vector<double> labelled_xs_;
  std::vector<double> labelled_ys_;
};

}  // namespace

std::string thermograph_svg(const Answer& answer, double width) {
  const std::optional<PartizanValue>& value = answer.verdict.partizan;
  if (value && value->thermograph) {
    return svg_document(tr("Thermograph of {}", answer.position.text(Detail::brief)), kLeftEdge,
                        kLeftEdge + width + 30, kGround + 80,
                        ThermographPlot(*value->thermograph, width).body());
  }
  if (!answer.verdict.notes.empty())
    throw LimitError(tr("there is no thermograph, as {}", answer.verdict.notes.back()));
  throw InputError(
      tr("a thermograph needs the canonical form of a partizan position, in normal play and without cycles"));
}

}  // namespace nimber
