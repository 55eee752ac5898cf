#include <algorithm>
#include <array>
#include <iostream>
#include <map>
#include <string>
#include <utility>

namespace {

constexpr int kRows = 4;
constexpr int kColumns = 4;
constexpr int kLine = 4;
constexpr std::array<std::pair<int, int>, 4> kSteps{{{0, 1}, {1, 0}, {1, 1}, {1, -1}}};
std::map<std::string, int> known;

bool has_line(const std::string& board, char mark) {
  const auto is_marked = [&](int r, int c) {
    return r < kRows && c >= 0 && c < kColumns && board[r * kColumns + c] == mark;
  };
  for (int r = 0; r < kRows; ++r) {
    for (int c = 0; c < kColumns; ++c) {
      for (const auto& [y, x] : kSteps) {
        int length = 0;
        while (is_marked(r + length * y, c + length * x)) ++length;
        if (length >= kLine) return true;
      }
    }
  }
  return false;
}

/// 1 if the player to move wins, 0 for a draw, and -1 for a loss.
int result(const std::string& board, char mark) {
  if (const auto entry = known.find(board); entry != known.end()) return entry->second;
  const char other = mark == 'x' ? 'o' : 'x';
  if (has_line(board, other)) return -1;
  if (board.find('.') == std::string::npos) return 0;
  int best = -1;
  for (std::size_t i = 0; i < board.size() && best < 1; ++i) {
    if (board[i] != '.') continue;
    std::string next = board;
    next[i] = mark;
    best = std::max(best, -result(next, other));
  }
  return known[board] = best;
}

}  // namespace

int main() {
  const int best = result("xo..............", 'x');
  std::cout << (best > 0 ? "first" : best < 0 ? "second" : "draw") << '\n';
}
