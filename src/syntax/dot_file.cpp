// Graphviz's DOT language, by the grammar at graphviz.org/doc/info/lang.html. Attributes give only colours.
#include <algorithm>
#include <set>

#include "core/text.hpp"
#include "syntax/edge_file.hpp"
#include "syntax/numbers.hpp"

namespace nimber {
namespace {

class DotTokens {
 public:
  explicit DotTokens(std::string_view text) : rest_(text) { take(); }

  /// Empty at the end. A string keeps its quotes.
  [[nodiscard]] std::string_view peek() const { return next_; }
  [[nodiscard]] std::size_t line() const { return line_; }

  std::string_view take() {
    const std::string_view taken = next_;
    line_ = next_line_;
    skip_comments();
    next_ = advance(token_length());
    return taken;
  }

  /// Keywords have any letter case.
  bool accept(std::string_view token) {
    if (next_.size() != token.size() || lower_case(next_) != token) return false;
    take();
    return true;
  }

 private:
  std::string_view advance(std::size_t length) {
    const std::string_view passed = rest_.substr(0, length);
    next_line_ += static_cast<std::size_t>(std::ranges::count(passed, '\n'));
    rest_.remove_prefix(passed.size());
    return passed;
  }

  void skip_comments() {
    while (!rest_.empty()) {
      if (rest_.starts_with("//") || rest_[0] == '#') {
        advance(rest_.find('\n'));
      } else if (rest_.starts_with("/*")) {
        advance(std::min(rest_.find("*/", 2), rest_.size()) + 2);
      } else if (is_space(rest_[0])) {
        advance(1);
      } else {
        return;
      }
    }
  }

  [[nodiscard]] std::size_t token_length() const {
    const auto is_in_name = [](char c) {
      return is_letter(c) || is_digit(c) || c == '_' || c == '.' || (c & 0x80) != 0;
    };
    if (rest_.starts_with("->") || rest_.starts_with("--")) return 2;
    std::size_t end = 1;
    if (rest_.starts_with('"')) {
      for (; end < rest_.size() && rest_[end] != '"'; ++end) end += rest_[end] == '\\' ? 1 : 0;
      return end + 1;
    }
    if (rest_.starts_with('<')) {
      for (int depth = 1; end < rest_.size() && depth > 0; ++end)
        depth += rest_[end] == '<' ? 1 : rest_[end] == '>' ? -1 : 0;
    } else if (!rest_.empty() && (is_in_name(rest_[0]) || rest_[0] == '-')) {
      while (end < rest_.size() && is_in_name(rest_[end])) ++end;
    }
    return end;
  }

  std::string_view rest_;
  std::string_view next_;
  std::size_t line_ = 1;
  std::size_t next_line_ = 1;
};

class DotReader {
 public:
  DotReader(const DataFile& file, EdgeColours colours)
      : file_(file),
        reads_colours_(colours == EdgeColours::marked),
        tokens_(file.text),
        edges_(file.budget),
        known_(&file.budget),
        colours_(file.budget),
        defaults_(&file.budget) {}

  Edges read() {
    at_place([&] { return file_.place(tokens_.line()); },
             [&] {
               is_strict_ = tokens_.accept("strict");
               edges_.is_undirected = lower_case(tokens_.take()) == "graph";
               block(0);
               if (!tokens_.take().empty())
                 throw InputError(tr("expected the end of the file, after one graph"));
             });
    edges_.colours = file_.naming_errors([&] { return colours_.of_edges(edges_.ends.size() / 2); });
    return std::move(edges_);
  }

 private:
  using Vertices = std::pmr::vector<std::string_view>;
  using Attributes = std::pmr::map<std::string_view, std::string_view>;
  /// Indices into the list of edges.
  using EdgeNumbers = std::pmr::vector<std::size_t>;

  /// An optional name, and statements in braces. Gives the vertices in them.
  Vertices block(int depth) {
    if (depth > 100) throw LimitError(tr("past the limit of 100 levels of subgraphs"));
    if (tokens_.peek() != "{") tokens_.take();
    if (!tokens_.accept("{")) throw InputError(tr("expected \"{}\"", '{'));
    Vertices all(&file_.budget);
    const Attributes outer_defaults(defaults_, &file_.budget);
    while (!tokens_.accept("}")) {
      if (tokens_.peek().empty()) throw InputError(tr("a \"{}\" is not closed", '{'));
      const bool sets_defaults = tokens_.accept("edge");
      EdgeNumbers new_edges(&file_.budget);
      if (!sets_defaults && !tokens_.accept("graph") && !tokens_.accept("node"))
        statement(depth, all, new_edges);
      each_attribute([&](std::string_view key, std::string_view value) {
        if (!reads_colours_) return;
        if (sets_defaults) defaults_[key] = value;
        for (const std::size_t edge : new_edges) set_attribute(edge, key, value);
      });
      tokens_.accept(";");
    }
    defaults_ = outer_defaults;
    return all;
  }

  void statement(int depth, Vertices& all, EdgeNumbers& new_edges) {
    Vertices from = operand(depth);
    if (tokens_.accept("=")) {
      tokens_.take();
      return;
    }
    if (tokens_.peek() != "->" && tokens_.peek() != "--")
      edges_.lone_vertices.insert(edges_.lone_vertices.end(), from.begin(), from.end());
    for (bool more = true; more;) {
      if (depth > 0) all.insert(all.end(), from.begin(), from.end());
      more = tokens_.accept("->") || tokens_.accept("--");
      if (more) from = joined_to(from, operand(depth), new_edges);
    }
  }

  Vertices operand(int depth) {
    if (tokens_.accept("subgraph") || tokens_.peek() == "{") return block(depth + 1);
    Vertices listed(&file_.budget);
    do {
      file_.budget.spend();
      const std::string_view name = tokens_.take();
      listed.push_back(name.size() >= 2 && name[0] == '"' ? name.substr(1, name.size() - 2) : name);
      while (tokens_.accept(":")) tokens_.take();  // a port
    } while (tokens_.accept(","));
    return listed;
  }

  Vertices joined_to(const Vertices& from, Vertices to, EdgeNumbers& new_edges) {
    // A subgraph has each vertex once, however often it is named.
    std::ranges::sort(to, {}, [](std::string_view name) { return std::pair(name.size(), name); });
    to.erase(std::ranges::unique(to).begin(), to.end());
    std::pmr::set<std::string_view> done(&file_.budget);
    for (const std::string_view tail : from) {
      if (!done.insert(tail).second) continue;
      for (const std::string_view head : to) new_edges.push_back(add_edge(tail, head));
    }
    return to;
  }

  /// Returns the edge's index. A strict graph may have the edge already.
  std::size_t add_edge(std::string_view tail, std::string_view head) {
    file_.budget.spend();
    const std::size_t edge = edges_.ends.size() / 2;
    if (is_strict_) {
      const bool is_swapped = edges_.is_undirected && head < tail;
      const auto [known, is_new] =
          known_.emplace(std::pair(is_swapped ? head : tail, is_swapped ? tail : head), edge);
      if (!is_new) return known->second;
    }
    edges_.add_end(tail);
    edges_.add_end(head);
    for (const auto& [key, value] : defaults_) set_attribute(edge, key, value);
    return edge;
  }

  void set_attribute(std::size_t edge, std::string_view key, std::string_view value) {
    file_.budget.spend();
    colours_.set(edge, key, value);
  }

  void each_attribute(absl::FunctionRef<void(std::string_view key, std::string_view value)> visit) {
    while (tokens_.accept("[")) {
      while (!tokens_.accept("]")) {
        file_.budget.spend();
        const std::string_view key = tokens_.take();
        if (key.empty()) throw InputError(tr("a \"{}\" is not closed", '['));
        if (!tokens_.accept("=")) continue;
        const std::string_view value = tokens_.take();
        if (lower_case(key) == "dir" && (value.find("back") <= 1 || value.find("both") <= 1))
          file_.note(0,
                     tr("\"dir\" was passed over like any attribute, so each edge leads as its \"->\" does"));
        visit(key, value);
      }
    }
  }

  const DataFile& file_;
  bool reads_colours_;
  DotTokens tokens_;
  Edges edges_;
  bool is_strict_ = false;
  std::pmr::map<std::pair<std::string_view, std::string_view>, std::size_t> known_;
  ColourAttributes colours_;
  /// What "edge [...]" has set.
  Attributes defaults_;
};

}  // namespace

bool is_dot(std::string_view text) {
  DotTokens tokens(text);
  tokens.accept("strict");
  if (!tokens.accept("digraph") && !tokens.accept("graph")) return false;
  return tokens.take() == "{" || tokens.take() == "{";
}

Edges read_dot(const DataFile& file, EdgeColours colours) { return DotReader(file, colours).read(); }

}  // namespace nimber
