#include "problems/case_game.hpp"

#include "games/user/rule_game.hpp"
#include "language/front/positions.hpp"
#include "methods/plan.hpp"
#include "model/field_notation.hpp"

namespace nimber {
namespace {

/// As it is typed on the command line: a list with commas, and a list of lists as the edges of a graph.
std::string as_typed(const Exact& value, Type type) {
  if (type == Type::number) return value.number.to_string();
  if (type.base == Type::Base::character) return typed_form({.list = value.words(type).value()}, type);
  const auto item = [&](std::size_t i) {
    std::string text = as_typed(value.items()[i], item_of(type));
    std::ranges::replace(text, ',', '-');
    return text;
  };
  return join_items(value.items().size(), ",", Detail::full, item);
}

}  // namespace

CaseGame::CaseGame(GamePointer file, CaseFrame& frame)
    : file_(std::move(file)),
      frame_(frame),
      layout_(frame.layout),
      budget_(frame.budget),
      built_ins_({}, budget_) {}

const GamePointer& CaseGame::game_for_inputs() {
  game_ = layout_.handover ? built_in_game() : with_inputs_as_parameters();
  serial_ = frame_.rules_serial();
  return game_;
}

GamePointer CaseGame::with_inputs_as_parameters() {
  constexpr std::size_t kMostGames = 2000;
  for (const CaseFrame::LargeNumber& large : frame_.large_numbers) {
    if (layout_.inputs[large.input].sets_rules)
      throw LimitError(tr("{} is past the limit of 64 bits for a number in a rule file", large.number));
  }
  ParameterValues values;
  for (std::size_t i = 0; i < layout_.inputs.size(); ++i) {
    if (!layout_.inputs[i].sets_rules) continue;
    const Datum value = frame_.input(i);
    values[std::string(layout_.inputs[i].name())] =
        layout_.inputs[i].is_number() ? Words{value.number} : Words(value.list.begin(), value.list.end());
  }
  if (values.empty()) return file_;
  if (const auto known = games_.find(values); known != games_.end()) return known->second;
  if (games_.size() >= kMostGames || budget_.memory_used() > 0.1 ||
      (games_.size() > 16 &&
       std::ranges::any_of(values, [](const auto& entry) { return entry.second->size() > 1000; })))
    games_.clear();
  budget_.spend(4000);
  return games_.emplace(values, with_parameters(*file_, values, budget_)).first->second;
}

GamePointer CaseGame::built_in_game() try {
  const auto& [name, parameter, misere, offset] = *layout_.handover;
  if (parameter == nullptr) return built_ins_.game(name);
  const Exact value = frame_.large_numbers.empty() ? Exact::of(frame_.value(*parameter), parameter->type)
                                                   : frame_.exact().value(*parameter);
  return built_ins_.game(fmt::format("{}:{}", name, as_typed(value, parameter->type)));
} catch (const RuleError&) {
  throw;
} catch (const InputError& error) {
  layout_.program->source.fail(layout_.handover->offset, error.what());
}

void CaseGame::forget() {
  games_.clear();
  built_ins_.forget_games();
  game_ = nullptr;
  serial_ = 0;
  forget_searches(Position{{{file_, {}}}});
}

StateList CaseGame::states(const Asked& asked) {
  const Query& query = asked.query;
  if (layout_.handover) {
    std::vector<Exact> fields;
    for (const Node* node : query.nodes) fields.push_back(Exact::of(field(asked, fields.size()), node->type));
    return read_states(query, fields);
  }
  StateList all =
      states_of(query, *file_->program, query.offset, [&](std::size_t i) { return field(asked, i); });
  budget_.spend(all.numbers().size());
  return all;
}

StateList CaseGame::read_states(const Query& query, std::span<const Exact> fields) {
  // A notation takes its words to be parts of one line.
  std::string line;
  std::vector<std::size_t> starts{0};
  const auto add = [&](std::string_view word) { starts.push_back(((line += word) += ' ').size()); };
  for (std::size_t i = 0; i < fields.size(); ++i) {
    const Type type = query.nodes[i]->type;
    if (type.base == Type::Base::character) {
      add(as_typed(fields[i], type));
    } else {
      fields[i].each_number(type, [&](const Integer& number) { add(number.to_string()); });
    }
  }
  budget_.spend(4 * starts.size());
  if (line.empty()) add("[]");
  std::vector<std::string_view> words;
  for (std::size_t i = 1; i < starts.size(); ++i)
    words.emplace_back(&line[starts[i - 1]], &line[starts[i] - 1]);
  ListReader lists(budget_, false);
  const Notation& notation = *game()->notation;
  try {
    return notation.read({words, lists});
  } catch (const InputError& error) {
    throw NoSuchPosition(layout_.program->source.point_at(query.offset, error.what()));
  }
}

Position CaseGame::position(const Query& query, std::span<const Exact> fields) {
  if (layout_.handover) return existing(read_states(query, fields), query);
  // The fields are laid out with a stand-in for each large number, which is then put back.
  Numbers large;
  std::vector<Words> words;
  const auto stand_in = [&](const Integer& number) -> Integer {
    if (is_word(number)) return number;
    large.push_back(number);
    return number < 0 ? INT64_MIN + std::ssize(large) : INT64_MAX - std::ssize(large);
  };
  for (const Exact& field : fields) {
    const Type type = query.nodes[words.size()]->type;
    words.push_back(field.mapped(type, stand_in).words(type).value());
  }
  const StateList laid_out = states_of(query, *file_->program, query.offset, [&](std::size_t i) {
    return Datum{words[i].empty() ? 0 : words[i][0], words[i]};
  });
  StateList states;
  for (std::size_t i = 0; i < laid_out.size(); ++i) {
    State state = copy_of(laid_out[i]);
    for (Integer& number : state) {
      if (!is_word(number))
        number = large[saturated_size(number < 0 ? number - INT64_MIN : INT64_MAX - number) - 1];
    }
    states.push_back(state);
  }
  return existing(std::move(states), query);
}

Position CaseGame::existing(StateList states, const Query& query) {
  Position position{{{game(), std::move(states)}}};
  const auto& [own, all] = position.parts[0];
  for (std::size_t i = 0; !layout_.handover && own->traits().has_gaps && i < all.size(); ++i) {
    if (own->rules->exists(all[i])) continue;
    const std::string fields =
        printable(write_fields(all[i], file_->program->vocabulary.kinds, Detail::brief));
    throw NoSuchPosition(layout_.program->source.point_at(
        query.offset, &query == &layout_.start
                          ? tr("the start {} does not exist, since it fails a \"require\"", fields)
                          : tr("the position {} does not exist, since it fails a \"require\"", fields)));
  }
  return position;
}

}  // namespace nimber
