#include "problems/printer.hpp"

#include <absl/cleanup/cleanup.h>

namespace nimber {
namespace {

// The interpreter and the exact evaluator print by one routine, which needs these of their values.

std::size_t size_of(Datum list, Type type) { return ListView(list.list, type).size(); }
std::size_t size_of(const Exact& list, Type /*type*/) { return list.items().size(); }
Datum item_at(Datum list, Type type, std::size_t i) { return ListView(list.list, type).item(i); }
Exact item_at(const Exact& list, Type /*type*/, std::size_t i) { return list.items()[i]; }

void write_word(Datum value, Type type, std::string& text) {
  if (type == Type::number) {
    const fmt::format_int digits(value.number);
    text.append(digits.data(), digits.size());
  } else if (std::ranges::all_of(value.list, [](Word code) { return code < 0x80; })) {
    for (const Word code : value.list) text += static_cast<char>(code);
  } else {
    text += text_of(value.list);
  }
}

void write_word(const Exact& value, Type type, std::string& text) {
  text += type == Type::number ? value.number.to_string() : text_of(value.words(type).value());
}

void write_value(const auto& value, Type type, std::string& text) {
  if (type == Type::number || type == Type::string) return write_word(value, type, text);
  for (std::size_t i = 0, size = size_of(value, type); i < size; ++i) {
    if (i > 0) text += ' ';
    write_value(item_at(value, type, i), item_of(type), text);
  }
}

}  // namespace

void write_spaced(Datum value, Type type, std::string& text) { write_value(value, type, text); }

const std::string& Printer::first_text_for(Winner winner) {
  const auto oracle = [&](const Asked& /*start*/) { return CaseOutcome{winner}; };
  return by_winner_[static_cast<std::size_t>(winner)].emplace(compute(1, oracle, nullptr));
}

std::string_view Printer::compute(std::size_t case_number, Oracle oracle, std::vector<Stretch>* stretches) {
  stretches_ = stretches;
  const auto write_by = [&, kept = stretches == nullptr ? 0 : stretches->size()](auto write) {
    text_.clear();
    if (stretches != nullptr) stretches->resize(kept);
    try {
      (this->*write)(case_number, oracle);
    } catch (const Fault& fault) {
      frame_.interpreter().report(fault);
    }
  };
  try {
    write_by(frame_.large_numbers.empty() ? &Printer::write_in_words : &Printer::write_exactly);
  } catch (const Overflow&) {
    if (!frame_.large_numbers.empty()) throw;
    write_by(&Printer::write_exactly);
  }
  return text_;
}

void Printer::write_lines(auto& evaluator) {
  using Manner = OutputLine::Manner;
  for (const OutputLine& line : layout_.outputs) {
    const auto holds = [&](const OutputLine::Choice& choice) {
      return choice.condition == nullptr || evaluator.value(*choice.condition).number != 0;
    };
    const std::size_t start = text_.size();
    evaluator.each_binding(line.clauses, [&] {
      const Node& node = *std::ranges::find_if(line.choices, holds)->text;
      const auto value = evaluator.value(node);
      const auto write_choice = [&](std::size_t i, std::string& to) {
        write_value(item_at(value, node.type, i), item_of(node.type), to);
        to += '\n';
      };
      if (line.manner != Manner::one_of) {
        write_value(value, node.type, text_);
        text_ += '\n';
      } else if (size_of(value, node.type) == 0) {
        throw Fault{.message = tr("this list is empty, so no output is right"), .offset = line.offset};
      } else {
        write_choice(0, text_);
        if (stretches_ != nullptr) stretches_->emplace_back();
        for (std::size_t i = 0; stretches_ != nullptr && i < size_of(value, node.type); ++i)
          write_choice(i, stretches_->back().forms.emplace_back());
      }
      if (text_.size() > 1 << 16) problem_.budget.require_room(text_.size(), 3);
    });
    if (stretches_ != nullptr && line.manner != Manner::one_of)
      stretches_->push_back({{text_.substr(start)}, line.manner == Manner::any_order});
  }
}

void Printer::write_in_words(std::size_t case_number, Oracle oracle) {
  const Needs needs = layout_.start.needs;
  const CaseOutcome start = needs.empty() ? CaseOutcome() : oracle({layout_.start});
  for (std::size_t slot = 0; slot < static_cast<std::size_t>(Given::case_number); ++slot) {
    if (const auto given = static_cast<Given>(slot); needs.has(given)) frame_.set(given, start.of(given));
  }
  frame_.set(Given::case_number, {static_cast<Word>(case_number)});
  Interpreter& interpreter = frame_.interpreter();
  CaseOutcome reply;
  const auto ask = [&](const Node& node, std::span<const Datum> fields) {
    reply = oracle({layout_.queries.at(node.id), fields});
    return reply.of(static_cast<Given>(node.value));
  };
  const absl::Cleanup hang_up = [&] { interpreter.oracle = nullptr; };
  interpreter.oracle = std::ref(ask);
  write_lines(interpreter);
}

void Printer::write_exactly(std::size_t case_number, Oracle oracle) {
  // The oracle still answers for a position that fits, if the inputs do.
  const auto ask = [&](const Query& query, std::span<const Exact> fields, Given given) {
    std::vector<Words> words;
    for (const Exact& field : fields) {
      std::optional<Words> own =
          frame_.large_numbers.empty() ? field.words(query.nodes[words.size()]->type) : std::nullopt;
      if (!own) return problem_.solve(query, fields, given);
      words.push_back(std::move(*own));
    }
    std::vector<Datum> values;
    for (const Words& own : words) values.push_back({own.empty() ? 0 : own[0], own});
    return Exact::of(oracle({query, values}).of(given), type_of(given));
  };
  ExactEvaluator evaluator = frame_.exact();
  const std::vector<const Node*>& givens = layout_.program->coordinates;
  std::vector<Exact> start;
  for (const Node* node : layout_.start.nodes) {
    if (!layout_.start.needs.empty()) start.push_back(evaluator.value(*node));
  }
  for (std::size_t slot = 0; slot < static_cast<std::size_t>(Given::case_number); ++slot) {
    if (const auto given = static_cast<Given>(slot); layout_.start.needs.has(given))
      evaluator.set(*givens[slot], ask(layout_.start, start, given));
  }
  evaluator.set(*givens[static_cast<std::size_t>(Given::case_number)], {case_number});
  evaluator.oracle = [&](const Node& node, std::span<const Exact> fields) {
    return ask(layout_.queries.at(node.id), fields, static_cast<Given>(node.value));
  };
  write_lines(evaluator);
}

}  // namespace nimber
