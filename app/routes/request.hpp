// One request, from its text to its answer, whatever carries it: HTTP, or a message to a worker.
#pragma once

#include "routes/routes.hpp"

namespace nimber::routes {

struct Refusal {
  /// As in HTTP: 400 for bad input, and 422 for a limit.
  int status;
  std::string message;
};

/// What the server or the worker allows each request.
struct Allowance {
  Limits limits;
  /// The user set no time limit at the start, so the page's own control may raise it.
  bool is_time_a_default = false;
};

/// Throws LimitError if an answer of this size is too large to send.
void require_sendable(std::size_t bytes);

/// Writes the answer and flushes it. After a refusal, what was written is to be dropped.
std::optional<Refusal> answer(const Route& route, const std::string& sent, const Allowance& allowance,
                              Budget::Watcher watcher, Output& out);

}  // namespace nimber::routes
