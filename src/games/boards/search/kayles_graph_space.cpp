// A part is a set of one piece's vertices: the least of its images under the symmetries of that piece.
#include "games/boards/search/automorphisms.hpp"
#include "games/boards/search/bits.hpp"
#include "games/boards/search/cell_space.hpp"

namespace nimber {
namespace {

template <typename Set>
class KaylesGraphSpace final : public CellSpace {
 public:
  KaylesGraphSpace(const CellBoard& board, Cells vertices, PlayConvention convention, Budget& budget)
      : CellSpace((vertices.size() + 63) / 64),
        vertices_(std::move(vertices)),
        convention_(convention),
        images_(&budget) {
    std::vector<Cells> neighbours;
    for (const CellId vertex : vertices_) {
      Cells& own = neighbours.emplace_back();
      Set& around = around_.emplace_back();
      for (const CellId other : board.neighbours(vertex))
        around |= Set::only(own.emplace_back(bit_of(other)));
    }
    const std::vector<Cells> symmetries = automorphisms(neighbours, kMostSymmetries, budget);
    unpaired_.resize(symmetries.size());
    for (unsigned vertex = 0; vertex < vertices_.size(); ++vertex) {
      for (std::size_t i = 0; i < symmetries.size(); ++i) {
        const CellId image = symmetries[i][vertex];
        images_.push_back(Set::only(image));
        if (symmetries[i][image] != vertex || (images_.back() & with_neighbours(vertex)))
          unpaired_[i] |= Set::only(vertex);
      }
    }
  }

  [[nodiscard]] bool holds(const CellBoard& /*board*/, const Cells& cells) const override {
    return std::ranges::includes(vertices_, cells);
  }

  void add_cells(const CellBoard& /*board*/, const Cells& cells, OptionList& options) const override {
    Set bits;
    for (const CellId cell : cells) bits |= Set::only(bit_of(cell));
    add_parts(bits, options);
  }

  void list_options(const KeyWord* part, OptionList& options) override {
    const Set vertices = Set::load(part, key_words);
    vertices.each([&](unsigned vertex) {
      add_parts(vertices & ~with_neighbours(vertex), options);
      return options.end_option();
    });
  }

  [[nodiscard]] int weight(const KeyWord* part) const override {
    return 48 * Set::load(part, key_words).count();
  }

 private:
  /// Each symmetry costs a whole set for each vertex, so larger sets get fewer.
  static constexpr std::size_t kMostSymmetries = 128 * 64 / Set::kSize;

  [[nodiscard]] CellId bit_of(CellId vertex) const {
    return static_cast<CellId>(std::ranges::lower_bound(vertices_, vertex) - vertices_.begin());
  }
  [[nodiscard]] Set with_neighbours(unsigned vertex) const { return around_[vertex] | Set::only(vertex); }

  void add_parts(Set vertices, OptionList& options) const {
    if (convention_.misere) return vertices ? add_part(vertices, options) : options.add_value(1);
    while (vertices) {
      // The vertices that touch at least one, two and three of those that were visited.
      Set one;
      Set two;
      Set three;
      Set piece;
      for (Set fresh = Set::only(vertices.first()); fresh; fresh = one & vertices & ~piece) {
        piece |= fresh;
        fresh.each([&](unsigned vertex) {
          three |= two & around_[vertex];
          two |= one & around_[vertex];
          one |= around_[vertex];
          return true;
        });
      }
      vertices ^= piece;
      if (!(piece & three) && (piece & ~two)) {
        options.add_value(convention_.strip_values[piece.count()]);
      } else {
        add_part(piece, options);
      }
    }
  }

  void add_part(Set piece, OptionList& options) const {
    const std::size_t count = unpaired_.size();
    absl::InlinedVector<Set, kMostSymmetries> twins(count);
    if (count > 0) {
      piece.each([&, own = twins.data()](unsigned vertex) {
        for (std::size_t i = 0; i < count; ++i) own[i] |= images_[vertex * count + i];
        return true;
      });
    }
    Set least = piece;
    for (std::size_t i = 0; i < count; ++i) {
      // The second player answers each vertex with its image.
      if (twins[i] == piece && !(piece & unpaired_[i]) && !convention_.misere) return;
      least = Set::either(twins[i] < least, twins[i], least);
    }
    KeyWord* key = options.add_part();
    key[1] = 0;
    least.store(key, key_words);
  }

  Cells vertices_;
  PlayConvention convention_;
  std::vector<Set> around_;
  /// For each vertex, its image under each symmetry.
  std::pmr::vector<Set> images_;
  /// For each symmetry, the vertices that it does not swap with a distinct vertex that is no neighbour.
  std::vector<Set> unpaired_;
};

}  // namespace

std::unique_ptr<CellSpace> make_kayles_graph_space(const CellBoard& board, const Cells& cells,
                                                   PlayConvention convention, Budget& budget) {
  return with_bits_for(cells.size(), [&]<typename Set>(Set /*none*/) -> std::unique_ptr<CellSpace> {
    return std::make_unique<KaylesGraphSpace<Set>>(board, cells, convention, budget);
  });
}

}  // namespace nimber
