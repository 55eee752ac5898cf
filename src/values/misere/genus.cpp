#include "values/misere/genus.hpp"

#include "core/text.hpp"

namespace nimber {

Genus Genus::of(std::span<const Genus* const> options) {
  if (options.empty()) return Tame().genus();
  std::size_t longest = 0;
  for (const Genus* option : options) longest = std::max(longest, option->digits.size());
  Genus genus{least_missing(options, [](const Genus* option) { return option->value; }), {}};
  // Once the options alternate, so does the game from its first repeat on.
  for (Numbers reached; genus.digits.size() < longest + 2 || genus.digits.back() != genus.digits.end()[-3];
       reached.clear()) {
    for (const Genus* option : options) reached.push_back(option->misere_value(genus.digits.size()));
    if (!genus.digits.empty()) reached.insert(reached.end(), {genus.digits.back(), genus.digits.back() ^ 1});
    genus.digits.emplace_back(least_missing(reached, std::identity()));
  }
  genus.shorten();
  return genus;
}

Integer Genus::misere_value(std::size_t twos) const {
  return twos < digits.size() ? digits[twos] : digits.back() ^ ((twos - digits.size()) % 2 == 0 ? 2 : 0);
}

void Genus::shorten() {
  while (digits.size() > 1 && digits.back() == (digits.end()[-2] ^ 2)) digits.pop_back();
}

std::string Genus::text() const {
  Numbers shown = digits;
  shown.push_back(digits.back() ^ 2);
  const bool are_short = std::ranges::max(shown) < 10;
  const std::string list = join(shown, are_short ? "" : ",", Detail::full);
  return value.to_string() + "^" + (are_short ? list : "(" + list + ")");
}

}  // namespace nimber
