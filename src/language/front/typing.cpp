#include "language/front/typing.hpp"

#include <map>
#include <set>

namespace nimber {
namespace {

bool is_empty_list(const Node& node) {
  return node.op == Op::constant && node.type == Type::list && node.items.empty();
}

/// As in [[]], which is the base of many a recursion.
bool holds_only_empty_lists(const Node& node, Type wanted) {
  const Node& list = node.without_lets();
  return list.op == Op::list && list.clauses.empty() && depth_of(wanted) > 1 &&
         std::ranges::all_of(list.operands, [](const Node* item) { return is_empty_list(*item); });
}

/// `shared` is what the capitals stand for.
Type type_of_letter(char letter, Type shared) {
  static const std::map<char, Type> kPlain{
      {'n', Type::number}, {'b', Type::number}, {'c', Type::character},
      {'l', Type::list},   {'s', Type::string}, {'m', Type::matrix},
      {'r', Type::range},  {'g', Type::graph},  {'q', list_of(Type::matrix)}};
  if (const auto plain = kPlain.find(letter); plain != kPlain.end()) return plain->second;
  return letter == 'e'   ? item_of(shared)
         : letter == 'f' ? item_of(item_of(shared))
         : letter == 'P' ? list_of(shared)
                         : shared;
}

/// What the capitals of a signature stand for.
std::optional<Type> shared_type(std::string_view letters, std::span<const Node* const> operands) {
  std::vector<const Node*> sharing;
  int least_depth = 0;
  for (std::size_t i = 0; i < letters.size(); ++i) {
    if (letters[i] >= 'a') continue;
    sharing.push_back(operands[i]);
    least_depth = letters[i] == 'T' ? 0 : letters[i] == 'L' ? 1 : 2;
  }
  std::optional<Type> shared = common_type(sharing);
  if (!shared || shared == Type::range) return std::nullopt;
  if (shared == Type::character && least_depth > 0) shared = Type::string;
  if (!sharing.empty() &&
      std::ranges::all_of(sharing, [](const Node* node) { return is_empty_list(*node); })) {
    const std::size_t item = letters.find('e');
    if (item != std::string_view::npos && operands[item]->type != Type::range)
      shared = list_of(operands[item]->type);
    if (least_depth == 2) shared = Type::matrix;
  }
  return depth_of(*shared) >= least_depth ? shared : std::nullopt;
}

std::optional<Overload> fit(std::string_view signature, char result, std::span<const Node* const> operands,
                            bool is_loose) {
  std::string letters(signature);
  if (letters.ends_with('+')) {
    letters.pop_back();
    letters.resize(std::max(letters.size(), operands.size()), letters.back());
  }
  if (letters.size() != operands.size()) return std::nullopt;
  const std::optional<Type> shared = shared_type(letters, operands);
  if (!shared) return std::nullopt;
  Overload overload{.operands = {}, .result = type_of_letter(result, *shared)};
  for (std::size_t i = 0; i < letters.size(); ++i) {
    if (!converts(*operands[i], overload.operands.emplace_back(type_of_letter(letters[i], *shared)),
                  is_loose))
      return std::nullopt;
  }
  return overload;
}

/// Visits the name and the operands' letters of each function in the table and in the prelude.
void each_signature(absl::FunctionRef<void(std::string_view, std::string_view)> visit) {
  for (const BuiltIn& built_in : built_ins()) visit(built_in.name, built_in.operands());
  for (const PreludeFunction& function : prelude())
    visit(function.definition.names[0].text, function.letters);
}

std::string signature_in_words(std::string_view letters) {
  const std::map<char, std::string_view> words{{'+', "..."},
                                               {'T', translated_in("type", "anything")},
                                               {'L', translated_in("type", "list")},
                                               {'G', translated_in("type", "grid")},
                                               {'e', translated_in("type", "item")},
                                               {'f', translated_in("type", "cell")},
                                               {'c', translated_in("type", "character")}};
  const auto word = [&](std::size_t i) {
    return words.contains(letters[i]) ? std::string(words.at(letters[i]))
                                      : name_of(type_of_letter(letters[i], {}));
  };
  return "(" + join_items(letters.size(), ", ", Detail::full, word) + ")";
}

}  // namespace

bool converts(const Node& node, Type wanted, bool is_loose) {
  return node.type == wanted || (node.type == Type::character && wanted == Type::string) ||
         (is_empty_list(node) && is_list(wanted)) || holds_only_empty_lists(node, wanted) ||
         (wanted == Type::graph && converts(node, Type::matrix)) ||
         (is_loose && node.type == Type::string && wanted == Type::character);
}

std::optional<Type> common_type(std::span<const Node* const> nodes) {
  std::set<Type> tried;
  for (const Node* candidate : nodes) {
    const auto fits = [&](const Node* node) { return converts(*node, candidate->type); };
    if (tried.insert(candidate->type).second && std::ranges::all_of(nodes, fits)) return candidate->type;
  }
  return nodes.empty() ? std::optional(Type::number) : std::nullopt;
}

bool is_built_in(std::string_view name) {
  bool is_found = false;
  each_signature(
      [&](std::string_view own, std::string_view /*letters*/) { is_found = is_found || own == name; });
  return is_found;
}

std::optional<Overload> resolve_overload(std::string_view name, std::span<const Node* const> operands) {
  std::optional<Overload> overload;
  for (const bool is_loose : {false, true}) {
    for (const BuiltIn& known : built_ins()) {
      if (known.name != name || !(overload = fit(known.operands(), known.result(), operands, is_loose)))
        continue;
      overload->built_in = &known;
      return overload;
    }
  }
  for (const auto& [definition, letters] : prelude()) {
    if (definition.names[0].text != name || !(overload = fit(letters, 'n', operands, true))) continue;
    overload->definition = &definition;
    return overload;
  }
  return std::nullopt;
}

std::string why_no_overload(std::string_view name, std::string_view spelled,
                            std::span<const Node* const> operands) {
  std::vector<std::string> forms;
  std::vector<std::string> functions;
  each_signature([&](std::string_view own, std::string_view letters) {
    if (own == name) forms.push_back(signature_in_words(letters));
    if (is_letter(own[0])) functions.emplace_back(own);
  });
  if (name == "fold" || name == "scan")
    return tr("this is written as in \"{}(total = 0, total + x for x in a)\"", name);
  if (name == "range") return tr("a range is written A..B, and includes both ends");
  if (forms.empty()) return tr("there is no function {}{}", quote(name), suggestion(name, functions));
  const std::string given = join_items(operands.size(), ", ", Detail::brief,
                                       [&](std::size_t i) { return name_of(operands[i]->type); });
  if (forms[0] == signature_in_words("TT") || (name == "if" && operands[0]->type == Type::number)) {
    return tr("{} needs two of one kind, but has a {} and a {}", quote(spelled),
              name_of(operands[operands.size() - 2]->type), name_of(operands.back()->type));
  }
  return tr("{} takes {}, not ({})", quote(spelled), fmt::join(forms, translated_in("signatures", " or ")),
            given);
}

}  // namespace nimber
