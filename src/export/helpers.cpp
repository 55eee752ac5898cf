#include "export/helpers.hpp"

#include <absl/strings/str_replace.h>

#include <algorithm>
#include <array>

#include "core/text.hpp"

namespace nimber::cpp {
namespace {

struct Helper {
  std::string_view name;
  std::string_view definition;
};

// Each calls only those before it.
// clang-format off
constexpr auto kHelpers = std::to_array<Helper>({
{"len", R"(template <typename T>
Number len(const T& items) { return static_cast<Number>(items.size()); })"},
{"floor_mod", R"(Number floor_mod(Number a, Number b) { return a % b != 0 && (a < 0) != (b < 0) ? a % b + b : a % b; })"},
{"floor_div", R"(Number floor_div(Number a, Number b) { return a % b != 0 && (a < 0) != (b < 0) ? a / b - 1 : a / b; })"},
{"power", R"(Number power(Number base, Number exponent) {
  Number result = 1;
  for (; exponent > 0; exponent /= 2) {
    if (exponent % 2 == 1) result *= base;
    if (exponent > 1) base *= base;
  }
  return result;
})"},
{"checked_add", R"(Number checked_add(Number a, Number b) {
  if (__builtin_add_overflow(a, b, &a)) throw std::overflow_error("a sum does not fit");
  return a;
})"},
{"checked_subtract", R"(Number checked_subtract(Number a, Number b) {
  if (__builtin_sub_overflow(a, b, &a)) throw std::overflow_error("a difference does not fit");
  return a;
})"},
{"checked_multiply", R"(Number checked_multiply(Number a, Number b) {
  if (__builtin_mul_overflow(a, b, &a)) throw std::overflow_error("a product does not fit");
  return a;
})"},
{"checked_power", R"(Number checked_power(Number base, Number exponent) {
  if (exponent == 0) return 1;
  const Number rest = exponent > 1 ? checked_power(checked_multiply(base, base), exponent / 2) : 1;
  return exponent % 2 == 1 ? checked_multiply(base, rest) : rest;
})"},
{"checked_shift", R"(Number checked_shift(Number n, Number bits) { return n == 0 ? 0 : checked_multiply(n, checked_power(2, bits)); })"},
{"checked_sum", R"(Number checked_sum(const List& items) { return std::accumulate(items.begin(), items.end(), Number{0}, checked_add); })"},
{"absolute", R"(Number absolute(Number n) { return n < 0 ? -n : n; })"},
{"gcd_of", R"(Number gcd_of(Number a, Number b) { return b == 0 ? absolute(a) : gcd_of(b, a % b); })"},
{"decimal", R"(std::string decimal(Number n) {
  if (n >= LLONG_MIN && n <= LLONG_MAX) return std::to_string(static_cast<long long>(n));
  return decimal(n / 10) + static_cast<char>('0' + absolute(n % 10));
})"},
{"shifted_right", R"(Number shifted_right(Number n, Number bits) { return n >> std::min<Number>(bits, 8 * sizeof(Number) - 1); })"},
{"isqrt", R"(Number isqrt(Number n) {
  Number root = 0;
  for (Number bit = Number{1} << (4 * sizeof(Number) - 1); bit > 0; bit /= 2) {
    if (root + bit <= n / (root + bit)) root += bit;
  }
  return root;
})"},
{"popcount", R"(Number popcount(Number n) {
  Number ones = 0;
  for (; n > 0; n &= n - 1) ++ones;
  return ones;
})"},
{"factors", R"(List factors(Number n) {
  List primes;
  for (Number p = 2; p <= n / p; ++p) {
    for (; n % p == 0; n /= p) primes.push_back(p);
  }
  if (n > 1) primes.push_back(n);
  return primes;
})"},
{"is_prime", R"(bool is_prime(Number n) { return factors(n).size() == 1; })"},
{"divisors", R"(List divisors(Number n) {
  List all;
  for (Number d = 1; d <= n / d; ++d) {
    if (n % d == 0) all.push_back(d);
    if (n % d == 0 && d * d != n) all.push_back(n / d);
  }
  std::sort(all.begin(), all.end());
  return all;
})"},
{"digits", R"(List digits(Number n, Number base) {
  List all{n % base};
  while ((n /= base) > 0) all.insert(all.begin(), n % base);
  return all;
})"},
{"nimmul", R"(// Conway's product, on numbers of so many bits.
Number nimmul(Number a, Number b, int bits = 64) {
  if (a < 2 || b < 2) return a * b;
  const int half = bits / 2;
  const Number mask = (1LL << half) - 1;
  const Number low = nimmul(a & mask, b & mask, half);
  const Number mixed = nimmul((a ^ (a >> half)) & mask, (b ^ (b >> half)) & mask, half);
  return ((mixed ^ low) << half) ^ low ^ nimmul(nimmul(a >> half, b >> half, half), 1LL << (half - 1), half);
})"},
{"is_one_of", R"(template <typename T>
bool is_one_of(const T& item, std::initializer_list<T> choices) {
  return std::find(choices.begin(), choices.end(), item) != choices.end();
})"},
{"count_of", R"(template <typename T>
Number count_of(const T& items, const typename T::value_type& item) {
  return std::count(items.begin(), items.end(), item);
})"},
{"occurrences", R"(Number occurrences(const std::string& text, const std::string& part) {
  Number count = 0;
  const std::size_t step = std::max<std::size_t>(part.size(), 1);
  for (auto at = text.find(part); at != std::string::npos; at = text.find(part, at + step)) ++count;
  return count;
})"},
{"leading", R"(// How many items at the start are this one.
template <typename T>
Number leading(const T& items, const typename T::value_type& item) {
  Number count = 0;
  while (count < len(items) && items[count] == item) ++count;
  return count;
})"},
{"sum_of", R"(Number sum_of(const List& items) { return std::accumulate(items.begin(), items.end(), Number{0}); })"},
{"xor_of", R"(Number xor_of(const List& items) {
  Number total = 0;
  for (Number item : items) total ^= item;
  return total;
})"},
{"smallest", R"(template <typename T>
typename T::value_type smallest(const T& items) { return *std::min_element(items.begin(), items.end()); })"},
{"largest", R"(template <typename T>
typename T::value_type largest(const T& items) { return *std::max_element(items.begin(), items.end()); })"},
{"from_end", R"(template <typename T>
typename T::value_type from_end(const T& items, Number place) { return items[place < 0 ? len(items) + place : place]; })"},
{"indices", R"(template <typename T>
List indices(const T& items) {
  List all(items.size());
  std::iota(all.begin(), all.end(), 0);
  return all;
})"},
{"slice", R"(// A negative end counts from the back.
template <typename T>
T slice(const T& items, Number from, Number to = LLONG_MAX) {
  from = std::clamp<Number>(from < 0 ? from + len(items) : from, 0, len(items));
  to = std::clamp<Number>(to < 0 ? to + len(items) : to, from, len(items));
  return T(items.begin() + from, items.begin() + to);
})"},
{"every", R"(template <typename T>
T every(Number step, const T& items) {
  T some;
  for (Number i = 0; i < len(items); i += step) some.push_back(items[i]);
  return some;
})"},
{"joined", R"(template <typename T>
T joined(T items, const T& more) {
  items.insert(items.end(), more.begin(), more.end());
  return items;
})"},
{"repeated", R"(template <typename T>
T repeated(const T& items, Number times) {
  T all;
  for (; times > 0; --times) all.insert(all.end(), items.begin(), items.end());
  return all;
})"},
{"sorted", R"(template <typename T>
T sorted(T items) {
  std::sort(items.begin(), items.end());
  return items;
})"},
{"distinct", R"(template <typename T>
T distinct(T items) {
  std::sort(items.begin(), items.end());
  items.erase(std::unique(items.begin(), items.end()), items.end());
  return items;
})"},
{"reversed", R"(template <typename T>
T reversed(const T& items) { return T(items.rbegin(), items.rend()); })"},
{"replaced", R"(template <typename T>
T replaced(T items, Number place, const typename T::value_type& item) {
  items[place < 0 ? len(items) + place : place] = item;
  return items;
})"},
{"replaced_text", R"(std::string replaced_text(std::string text, Number place, const std::string& part) {
  return text.replace(place < 0 ? len(text) + place : place, 1, part);
})"},
{"replaced_cell", R"(template <typename T>
T replaced_cell(T rows, Number row, Number column, const typename T::value_type::value_type& cell) {
  auto& line = rows[row < 0 ? len(rows) + row : row];
  line = replaced(line, column, cell);
  return rows;
})"},
{"removed", R"(template <typename T>
T removed(T items, Number place) {
  items.erase(items.begin() + (place < 0 ? len(items) + place : place));
  return items;
})"},
{"differences", R"(// The first item, and then each less the one before.
List differences(List items) {
  std::adjacent_difference(items.begin(), items.end(), items.begin());
  return items;
})"},
{"runs", R"(// The length of each run of equal items.
template <typename T>
List runs(const T& items) {
  List lengths;
  for (Number i = 0; i < len(items); ++i) {
    if (i == 0 || items[i] != items[i - 1]) lengths.push_back(0);
    ++lengths.back();
  }
  return lengths;
})"},
{"runs_of", R"(// The length of each run of this item.
template <typename T>
List runs_of(const T& items, const typename T::value_type& item) {
  List lengths;
  for (Number i = 0; i < len(items); ++i) {
    if (items[i] != item) continue;
    if (i == 0 || items[i - 1] != item) lengths.push_back(0);
    ++lengths.back();
  }
  return lengths;
})"},
{"subsets", R"(template <typename T>
std::vector<T> subsets(const T& items, Number size) {
  std::vector<T> all;
  if (size < 0 || size > len(items)) return all;
  std::vector<bool> is_chosen(items.size());
  std::fill(is_chosen.begin(), is_chosen.begin() + size, true);
  do {
    T& subset = all.emplace_back();
    for (Number i = 0; i < len(items); ++i) {
      if (is_chosen[i]) subset.push_back(items[i]);
    }
  } while (std::prev_permutation(is_chosen.begin(), is_chosen.end()));
  return all;
})"},
{"all_subsets", R"(template <typename T>
std::vector<T> all_subsets(const T& items) {
  std::vector<T> all;
  for (Number size = 0; size <= len(items); ++size) all = joined(std::move(all), subsets(items, size));
  return all;
})"},
{"spelled", R"(template <typename T>
std::string spelled(const T& thing) {
  std::string text;
  if constexpr (std::is_same_v<T, Number>) {
    return decimal(thing);
  } else if constexpr (std::is_same_v<T, std::string>) {
    for (char letter : thing) text.append(letter == '"' ? 2 : 1, letter);
    return '"' + text + '"';
  } else {
    for (const auto& item : thing) text += (text.empty() ? "" : ", ") + spelled(item);
    return '[' + text + ']';
  }
})"},
{"spaced", R"(template <typename T>
std::string spaced(const T& thing) {
  if constexpr (std::is_same_v<T, Number>) {
    return decimal(thing);
  } else if constexpr (std::is_same_v<T, std::string>) {
    return thing;
  } else {
    std::string text;
    for (Number i = 0; i < len(thing); ++i) text += (i == 0 ? "" : " ") + spaced(thing[i]);
    return text;
  }
})"},
{"cells", R"(template <typename T>
std::vector<List> cells(const T& rows) {
  std::vector<List> all;
  for (Number row = 0; row < len(rows); ++row) {
    for (Number column = 0; column < len(rows[row]); ++column) all.push_back({row, column});
  }
  return all;
})"},
{"cells_with", R"(template <typename T>
std::vector<List> cells_with(const T& rows, const typename T::value_type::value_type& wanted) {
  std::vector<List> some;
  for (const List& cell : cells(rows)) {
    if (rows[cell[0]][cell[1]] == wanted) some.push_back(cell);
  }
  return some;
})"},
{"cells_beside", R"(template <typename T>
std::vector<List> cells_beside(const T& rows, Number row, Number column) {
  std::vector<List> near;
  for (const List& cell : {List{row - 1, column}, {row, column - 1}, {row, column + 1}, {row + 1, column}}) {
    if (cell[0] >= 0 && cell[0] < len(rows) && cell[1] >= 0 && cell[1] < len(rows[cell[0]])) near.push_back(cell);
  }
  return near;
})"},
{"grid_parts", R"(// Each connected part of the cells that are no walls, in the least rectangle around it.
template <typename T>
std::vector<T> grid_parts(const T& rows, const typename T::value_type::value_type& wall) {
  std::vector<T> parts;
  T left = rows;
  for (const List& first : cells(rows)) {
    if (left[first[0]][first[1]] == wall) continue;
    left[first[0]][first[1]] = wall;
    std::vector<List> found{first};
    Number bottom = first[0], from = first[1], to = first[1];
    for (Number i = 0; i < len(found); ++i) {
      for (const List& cell : cells_beside(rows, found[i][0], found[i][1])) {
        if (left[cell[0]][cell[1]] == wall) continue;
        left[cell[0]][cell[1]] = wall;
        found.push_back(cell);
        bottom = std::max(bottom, cell[0]), from = std::min(from, cell[1]), to = std::max(to, cell[1]);
      }
    }
    T& part = parts.emplace_back(bottom - first[0] + 1, typename T::value_type(to - from + 1, wall));
    for (const List& cell : found) part[cell[0] - first[0]][cell[1] - from] = rows[cell[0]][cell[1]];
  }
  return parts;
})"},
{"mirrored", R"(template <typename T>
T mirrored(T rows) {
  for (auto& row : rows) std::reverse(row.begin(), row.end());
  return rows;
})"},
{"transposed", R"(template <typename T>
T transposed(const T& rows) {
  T columns(rows.empty() ? 0 : rows[0].size());
  for (const auto& row : rows) {
    for (Number i = 0; i < len(row); ++i) columns[i].push_back(row[i]);
  }
  return columns;
})"},
{"turned", R"(template <typename T>
T turned(const T& rows) { return mirrored(transposed(rows)); })"},
{"vertices_beside", R"(List vertices_beside(const std::vector<List>& edges, Number vertex) {
  List near;
  for (const List& edge : edges) {
    if (edge[0] == vertex || edge[1] == vertex) near.push_back(edge[0] == vertex ? edge[1] : edge[0]);
  }
  return distinct(near);
})"},
{"graph_parts", R"(// The connected parts of the graph on these vertices.
std::vector<List> graph_parts(const std::vector<List>& edges, const List& vertices) {
  std::vector<List> parts;
  for (std::set<Number> left(vertices.begin(), vertices.end()); !left.empty();) {
    List part{left.extract(left.begin()).value()};
    for (Number i = 0; i < len(part); ++i) {
      for (Number near : vertices_beside(edges, part[i])) {
        if (left.erase(near) > 0) part.push_back(near);
      }
    }
    parts.push_back(sorted(part));
  }
  return parts;
})"},
{"Cycle", R"(// Play has come back to a position.
struct Cycle {};)"},
{"settled", R"(// Applies `work` to all that `start` leads to, the later positions first. It keeps its own stack, so play may be long.
template <typename Key, typename Result, typename Later, typename Work>
Result settled(std::map<Key, std::optional<Result>>& known, const Key& start, Later later, Work work) {
  const auto is_done = [&](const Key& key) {
    const auto entry = known.find(key);
    if (entry != known.end() && !entry->second) throw Cycle{};
    return entry != known.end();
  };
  if (const auto entry = known.find(start); entry != known.end() && entry->second) return *entry->second;
  std::vector<std::pair<Key, bool>> stack{{start, false}};
  while (!stack.empty()) {
    const auto [key, is_ready] = std::move(stack.back());
    stack.pop_back();
    if (is_ready) known[key] = work(key);
    if (is_ready || is_done(key)) continue;
    known[key] = std::nullopt;
    stack.emplace_back(key, true);
    for (const Key& next : later(key)) {
      if (!is_done(next)) stack.emplace_back(next, false);
    }
  }
  return *known[start];
})"},
});

constexpr std::string_view kWideStreams = R"(std::istream& operator>>(std::istream& in, Number& n) {
  long long narrow = 0;
  in >> narrow;
  n = narrow;
  return in;
}

std::ostream& operator<<(std::ostream& out, Number n) { return out << decimal(n); }

)";

constexpr auto kHeaders = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"algorithm", "std::"}, {"climits", "LLONG_M"}, {"cstdlib", "std::abs"}, {"iostream", "std::"}, {"map", "std::map"},
    {"numeric", "std::accumulate"}, {"numeric", "std::adjacent_difference"}, {"numeric", "std::gcd"}, {"numeric", "std::iota"},
    {"optional", "std::optional"}, {"stdexcept", "std::overflow_error"},
    {"set", "std::set"}, {"string", "std::string"}, {"string", "std::to_string"}, {"string", "\"s"}, {"tuple", "std::tuple"},
    {"type_traits", "std::is_"}, {"utility", "std::pair"}, {"utility", "std::move"}, {"vector", "std::vector"}, {"vector", "List"}});
// clang-format on

}  // namespace

std::string code_of(std::string_view text) {
  std::string code;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text.substr(at, 2) == "//") at = std::min(text.find('\n', at), text.size() - 1);
    const char c = text[at];
    code += c;
    if (c != '"' && c != '\'') continue;
    for (++at; at < text.size() && text[at] != c;) at += text[at] == '\\' ? 2 : 1;
    code += c;
  }
  return code;
}

bool is_helper(std::string_view name) { return std::ranges::count(kHelpers, name, &Helper::name) > 0; }

bool mentions(std::string_view text, std::string_view name) {
  for (std::size_t at = text.find(name); at != std::string_view::npos; at = text.find(name, at + 1)) {
    const std::size_t end = at + name.size();
    if ((at == 0 || !is_word_character(text[at - 1])) &&
        (end == text.size() || !is_word_character(text[end])))
      return true;
  }
  return false;
}

std::string helpers_for(std::string_view text, bool is_wide) {
  std::string definitions(is_wide ? kWideStreams : "");
  std::string callers = code_of(text) + definitions;
  for (auto helper = kHelpers.rbegin(); helper != kHelpers.rend(); ++helper) {
    if (!mentions(callers, helper->name)) continue;
    std::string definition(helper->definition);
    if (!is_wide) absl::StrReplaceAll({{"decimal(", "std::to_string("}}, &definition);
    definitions.insert(0, definition + "\n\n");
    callers += code_of(definition) + '\n';
  }
  return definitions;
}

std::string preamble_for(std::string_view text, bool is_wide) {
  const std::string code = code_of(text);
  std::set<std::string_view> headers;
  for (const auto& [header, sign] : kHeaders) {
    if (code.find(sign) != std::string::npos) headers.insert(header);
  }
  return fmt::format("#include <{}>\n\n{}using Number = {};\n{}\n", fmt::join(headers, ">\n#include <"),
                     code.find("\"s") != std::string::npos ? "using namespace std::string_literals;\n" : "",
                     is_wide ? "__int128_t" : "long long",
                     mentions(code, "List") ? "using List = std::vector<Number>;\n" : "");
}

}  // namespace nimber::cpp
