#include "laws/proof/rule_claims.hpp"

#include "language/analysis/lengths.hpp"
#include "laws/proof/translator.hpp"

namespace nimber::automata {
namespace {

using Fields = std::vector<Shape>;

Claim at_points(ClaimTranslator& translator, absl::FunctionRef<Claim()> claim) {
  return Algebra::has_value(
      translator.at_any_point([&] { return translator.algebra.defined_where(claim()); }));
}

std::vector<Hazard> hazards_of(const ClaimTranslator& translator, const Layout& layout) {
  std::vector<Hazard> hazards;
  for (const auto& [where, cause, offset] : translator.algebra.errors)
    hazards.push_back(
        {exists(without(where->free, layout.tracks()), where), translator.placed(offset, cause)});
  return hazards;
}

Claim with_hazards(std::vector<Claim> parts, std::span<const Hazard> hazards) {
  for (const Hazard& hazard : hazards) parts.push_back(hazard.where);
  return Claim({Claim::Kind::all, std::move(parts)});
}

void refuse_other_games(const Program& rules) {
  if (std::ranges::any_of(rules.vocabulary.kinds, [](FieldKind kind) { return kind >= FieldKind::string; }))
    throw Unprovable(tr("its positions are not numbers"));
  for (const EndRule& end : rules.end_rules) {
    if (end.winner == Winner::draw)
      throw Unprovable(tr("{} has a {}", rules.source.place_of(end.offset), "draw"));
  }
  if (rules.vocabulary.has_signs()) throw Unprovable(tr("its positions may have negative numbers"));
  for (const MoveRule& rule : rules.move_rules) {
    if (rule.is_split || rule.gain != nullptr)
      throw Unprovable(
          // TRANSLATORS: a place in a rule file, and a keyword.
          tr("{} has a {}", rules.source.place_of(rule.offset), rule.is_split ? "split" : "gain"));
  }
}

class RuleReader {
 public:
  RuleReader(const ProgramPointer& rules, const Layout& layout, Budget& budget)
      : rules_(*rules), layout_(layout), translator_(rules, layout, budget), algebra_(translator_.algebra) {}

  Claim positions() {
    return at_points(translator_, [&] { return meets_requirements(); });
  }

  RuleClaims claims() {
    const Claim is_position = positions();
    const auto where = [&](const Claim& guard, absl::FunctionRef<Claim()> claim) {
      return algebra_.assuming(guard, [&] { return at_points(translator_, claim); });
    };
    std::array ends{Claim::truth(false), Claim::truth(false)};
    Claim goes_on = Claim::truth(true);
    for (const EndRule& end : rules_.end_rules) {
      const Claim is_met = where(is_position & goes_on, [&] { return translator_.holds(*end.condition); });
      Claim& own = ends[end.winner == Winner::first ? 1 : 0];
      own = own | (goes_on & is_met);
      goes_on = goes_on & !is_met;
    }
    std::vector<Claim> moves;
    for (const MoveRule& rule : rules_.move_rules)
      moves.push_back(where(is_position & goes_on, [&] { return move_by(rule); }));
    return {is_position, ends[0], ends[1], std::move(moves), hazards_of(translator_, layout_)};
  }

 private:
  Claim meets_requirements() {
    Claim all = Claim::truth(true);
    for (const auto& requirement : rules_.requirements)
      all = all & algebra_.assuming(all, [&] { return translator_.holds(*requirement.first); });
    return all;
  }

  Claim move_by(const MoveRule& rule) {
    return Algebra::has_value(translator_.for_any(rule.clauses, [&] {
      return translator_.values(rule.coordinates, [&](const Fields& fields) {
        algebra_.offset = rule.offset;
        for (std::size_t i = 0; i < fields.size(); ++i) {
          if (rule.on_negative[i] == OnNegative::error)
            algebra_.fail(tr("a move to a negative number"), !is_natural(fields[i]));
        }
        return algebra_.defined_where(comes_after(fields));
      });
    }));
  }

  Claim is_natural(const Shape& field) {
    std::vector<Claim> all{algebra_.compare(Op::at_least, field.number, 0)};
    for (const Shape& item : field.items) all.push_back(is_natural(item));
    return all_of(all);
  }

  /// The claim that the move leads to these fields. It is false if one is negative, as no track can be.
  Claim comes_after(const Fields& fields) {
    bool fits = true;
    for (std::size_t i = 0; i < fields.size(); ++i) {
      const bool is_number = layout_.vocabulary.kinds[i] == FieldKind::number;
      const auto [shortest, longest] = layout_.lengths[i];
      fits = fits && (is_number || (shortest <= fields[i].items.size() && fields[i].items.size() <= longest));
    }
    if (fits)
      return algebra_.test(translator_.positions(true),
                           [&](const Shape& after) { return algebra_.same(after, {{}, fields}); });
    std::vector<Claim> are_natural;
    for (const Shape& field : fields) are_natural.push_back(is_natural(field));
    algebra_.where(all_of(are_natural), [&] {
      return translator_.at(fields, [&] {
        return algebra_.fail(tr("a move to a list of another length"), meets_requirements());
      });
    });
    return Claim::truth(false);
  }

  const Program& rules_;
  const Layout& layout_;
  ClaimTranslator translator_;
  Algebra& algebra_;
};

/// Each product of sums is multiplied out, as far as the sums have products in them.
std::vector<std::vector<const Node*>> products_in(const Node& node, Budget& budget) {
  constexpr std::int64_t kHighestPower = 8;
  using Products = std::vector<std::vector<const Node*>>;
  const auto times = [&](const Products& a, const Products& b) {
    Products all;
    for (const auto& left : a) {
      for (const auto& right : b) {
        budget.spend(256);
        std::ranges::copy(right, std::back_inserter(all.emplace_back(left)));
      }
    }
    return all;
  };
  if (node.op == Op::multiply && node.left().uses_position && node.right().uses_position)
    return times(products_in(node.left(), budget), products_in(node.right(), budget));
  if (node.op == Op::power && node.right().op == Op::constant && node.right().value > 0 &&
      node.right().value <= kHighestPower) {
    Products all{{}};
    for (std::int64_t i = 0; i < node.right().value; ++i) all = times(all, products_in(node.left(), budget));
    return all;
  }
  if (node.op != Op::add && node.op != Op::subtract && node.op != Op::multiply) return {{&node}};
  Products left = products_in(node.left(), budget);
  Products right = products_in(node.right(), budget);
  if (left.size() + right.size() == 2 && left[0].size() + right[0].size() == 2) return {{&node}};
  if (node.op == Op::multiply) return times(left, right);
  // A null factor is -1.
  std::ranges::move(node.op == Op::add ? right : times(right, {{nullptr}}), std::back_inserter(left));
  return left;
}

}  // namespace

Claim RuleClaims::whole() const {
  std::vector<Claim> parts = moves;
  parts.insert(parts.end(), {exists, is_lost, is_won});
  return with_hazards(std::move(parts), hazards);
}

Claim FormulaClaim::whole() const { return with_hazards({claim}, hazards); }

RuleClaims claims_of(const ProgramPointer& rules, const Layout& layout, Budget& budget) {
  refuse_other_games(*rules);
  if (layout.axes() == 0 || layout.axes() > Layout::kMostAxes)
    throw Unprovable(tr("a proof is for positions of 1 to {} numbers", Layout::kMostAxes));
  return RuleReader(rules, layout, budget).claims();
}

Claim positions_of(const ProgramPointer& rules, const Layout& layout, Budget& budget) {
  return RuleReader(rules, layout, budget).positions();
}

FormulaClaim claim_of(const ProgramPointer& formula, bool is_value, const Layout& layout, Budget& budget) {
  ClaimTranslator translator(formula, layout, budget);
  const Node& root = *formula->formulas[0];
  const auto is_on_track = [&](const Shape& value) {
    return translator.algebra.compare(Op::equal, value.number, Linear::of(layout.value_track()));
  };
  Claim claim = at_points(translator, [&] {
    return is_value ? translator.algebra.test(translator.value(root), is_on_track) : translator.holds(root);
  });
  return {std::move(claim), hazards_of(translator, layout)};
}

PolynomialClaim polynomial_of(const ProgramPointer& formula, const Layout& layout, Budget& budget) {
  ClaimTranslator translator(formula, layout, budget);
  PolynomialClaim polynomial{{Claim::truth(true), {}}, {}};
  std::map<const Node*, Linear> factors{{nullptr, -1}};
  for (const std::vector<const Node*>& nodes : products_in(*formula->formulas[0], budget)) {
    std::vector<Linear>& product = polynomial.products.emplace_back();
    for (const Node* node : nodes) {
      if (!factors.contains(node)) {
        const Symbolic value = translator.at_any_point([&] {
          // A factor that is no plain sum of coordinates gets a track of its own.
          const Symbolic own = translator.value(*node);
          const bool is_plain = own.size() == 1 && own[0].hidden.empty() &&
                                without(own[0].shape.number.variables(), layout.tracks()).empty();
          return is_plain ? own : Symbolic{translator.algebra.merged(own)};
        });
        const Branch one = value.size() == 1 ? value[0] : translator.algebra.merged(value);
        factors[node] = one.shape.number;
        polynomial.claim = polynomial.claim & one.guard;
      }
      product.push_back(factors[node]);
    }
  }
  polynomial.hazards = hazards_of(translator, layout);
  return polynomial;
}

Layout layout_of(const ProgramPointer& rules, Budget& budget) {
  refuse_other_games(*rules);
  const std::vector<const Node*> conditions = required_conditions(*rules);
  std::vector<Layout::Lengths> lengths(rules->arity());
  for (std::size_t field = 0; field < lengths.size(); ++field) {
    if (rules->vocabulary.kinds[field] == FieldKind::number) continue;
    const std::int64_t longest = longest_allowed(*rules, field);
    if (std::cmp_greater(longest, Layout::kMostAxes)) {
      throw Unprovable(tr("a proof needs a bound on the length of {0}, such as \"require len({0}) == 3\"",
                          rules->vocabulary.coordinates[field]));
    }
    lengths[field] = {0, static_cast<std::size_t>(std::max<std::int64_t>(longest, 0))};
  }
  // Lengths that the requirements rule out at a glance need no room.
  for (std::size_t field = 0; field < lengths.size(); ++field) {
    const auto is_ruled_out = [&](std::size_t length) {
      std::vector<Layout::Lengths> one = lengths;
      one[field] = {length, length};
      const Layout layout(rules->vocabulary, one);
      ClaimTranslator translator(rules, layout, budget);
      return std::ranges::any_of(conditions, [&](const Node* condition) {
        return length_bound(*condition, rules->coordinates[field]) &&
               at_points(translator, [&] { return translator.holds(*condition); }).is(false) &&
               translator.algebra.errors.empty();
      });
    };
    auto& [shortest, longest] = lengths[field];
    while (shortest < longest && is_ruled_out(longest)) --longest;
    while (shortest < longest && is_ruled_out(shortest)) ++shortest;
  }
  return Layout(rules->vocabulary, std::move(lengths));
}

}  // namespace nimber::automata
