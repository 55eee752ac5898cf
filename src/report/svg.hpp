// The frame of a plot: a title, two labelled axes, and layers of cells.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace nimber {

/// The whole numbers from `least` to `most`, each with an equal share of the axis.
struct Axis {
  [[nodiscard]] double count() const { return static_cast<double>(most) - static_cast<double>(least) + 1; }

  /// How far along the axis a number's share begins, from 0 to 1.
  [[nodiscard]] double share(std::int64_t number) const {
    return static_cast<double>(static_cast<__int128_t>(number) - least) / count();
  }

  /// Which of `bins` equal stretches holds the number.
  [[nodiscard]] std::size_t bin(std::int64_t number, std::size_t bins) const {
    return static_cast<std::size_t>((static_cast<__int128_t>(number) - least) * bins /
                                    (static_cast<__int128_t>(most) - least + 1));
  }

  std::string name;
  std::int64_t least;
  std::int64_t most;
};

std::string svg_text(double x, double y, std::string_view text, std::string_view attributes = "");
/// The title starts at the margin, if there is room.
std::string svg_document(std::string_view title, double margin, double width, double height,
                         std::string_view body);

class Svg {
 public:
  /// The size is that of the area inside the axes.
  Svg(std::string_view title, Axis x, Axis y, double width, double height);

  void dot(std::int64_t x, std::int64_t y, double radius, std::string_view colour);
  void band(std::int64_t first_x, std::int64_t last_x, std::string_view colour);

  /// Fills the bins that hold `level`. They come row by row from the bottom, and cover the whole area.
  void layer(std::span<const std::uint8_t> bins, std::size_t columns, std::uint8_t level,
             std::string_view colour);

  /// Adds an entry to the key below the plot: a swatch for each colour, and its meaning.
  void key(std::span<const std::string_view> colours, std::string_view text);

  std::string finish();

 private:
  // Where the middle of a number's share is.
  [[nodiscard]] double x_of(std::int64_t number) const;
  [[nodiscard]] double y_of(std::int64_t number) const;
  void rectangle(double x, double y, double width, double height, std::string_view colour);

  Axis x_;
  Axis y_;
  double left_;
  double width_;
  double height_;
  std::string title_;
  std::string body_;
  int key_rows_ = 0;
};

}  // namespace nimber
