// The usual way to solve a game with cycles: from its ends, along the reversed moves.
#pragma once

#include <vector>

struct Backwards {
  void add_move(int from, int to) {
    sources[to].push_back(from);
    ++open[from];
  }

  void resize(std::size_t positions) {
    sources.resize(positions);
    open.resize(positions);
  }

  /// A position without moves is lost.
  const char* winner(int start) {
    std::vector<int> result(open.size());
    std::vector<int> queue;
    for (int v = 0; v < std::ssize(open); ++v) {
      if (open[v] != 0) continue;
      result[v] = -1;
      queue.push_back(v);
    }
    for (std::size_t i = 0; i < queue.size(); ++i) {
      const int v = queue[i];
      for (const int u : sources[v]) {
        if (result[u] != 0 || (result[v] > 0 && --open[u] > 0)) continue;
        result[u] = -result[v];
        queue.push_back(u);
      }
    }
    return result[start] > 0 ? "first" : result[start] < 0 ? "second" : "draw";
  }

  std::vector<std::vector<int>> sources;
  std::vector<int> open;
};
