#include "routes/request.hpp"

namespace nimber::routes {

const Route* find_route(std::string_view path) {
  const auto found = std::ranges::find(all_routes(), path, &Route::path);
  return found == all_routes().end() ? nullptr : &*found;
}

std::optional<Refusal> answer(const Route& route, const std::string& sent, const Allowance& allowance,
                              Budget::Watcher watcher, Output& out) {
  std::optional<Voice::Scope> voice;
  try {
    // The parser's tree can be many times the size of its text.
    Budget own(allowance.limits);
    Reservation parsing(own);
    parsing.add(32 * sent.size());
    const Body body(sent, route.keys);
    parsing.resize(2 * sent.size());
    voice.emplace(Voice{body.language()});
    Session session(body.limits(allowance.limits), body.environment(), std::move(watcher));
    const Budget::Scope scope(session.budget());
    route.answer(body, session, out);
    out.flush();
    return std::nullopt;
  } catch (const LimitError& error) {
    return Refusal{422, error.what()};
  } catch (const Error& error) {
    return Refusal{400, error.what()};
  } catch (const std::bad_alloc&) {
    return Refusal{422, std::string(translated(kOutOfMemory))};
  }
}

}  // namespace nimber::routes
