// The functions that worker.js calls. It writes a request into one buffer, and reads the answer from another.
#include <emscripten.h>

#include "report/json_writer.hpp"
#include "routes/request.hpp"

namespace nimber::wasm {
namespace {

/// The route's path, a line break, and the body.
std::string request;
std::string answer;

void require_room(std::size_t more) { routes::require_sendable(answer.size() + more); }

std::optional<routes::Refusal> write_answer() {
  const std::string path = request.substr(0, request.find('\n'));
  const routes::Route* route = routes::find_route(path);
  if (route == nullptr) return routes::Refusal{404, tr("there is nothing at this path")};
  request.erase(0, path.size() + 1);
  const auto keep = [](std::string_view piece) {
    require_room(piece.size());
    answer += piece;
  };
  Output out(keep, require_room);
  return routes::answer(*route, request, {.limits = {}, .is_time_a_default = true}, {}, out);
}

}  // namespace

extern "C" {

EMSCRIPTEN_KEEPALIVE char* room_for_request(std::size_t bytes) {
  request.resize(bytes);
  return request.data();
}

/// Gives the status, as in HTTP.
EMSCRIPTEN_KEEPALIVE int answer_request() {
  answer.clear();
  const std::optional<routes::Refusal> refusal = write_answer();
  if (!refusal) return 200;
  answer = written_by([&](Output& out) { write_keyed_json("error", refusal->message, out); });
  return refusal->status;
}

EMSCRIPTEN_KEEPALIVE const char* answer_start() { return answer.data(); }
EMSCRIPTEN_KEEPALIVE std::size_t answer_bytes() { return answer.size(); }

}  // extern "C"

}  // namespace nimber::wasm
