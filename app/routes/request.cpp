#include "routes/request.hpp"

namespace nimber::routes {
namespace {

// A flag's first entry is taken. The very first is skipped when a request has all the time that the server
// allows, since the page cannot raise that.
constexpr std::array kPageControls{
    Control{"--time-limit", translatable("“Time limit” under Options")},
    Control{"--time-limit", translatable("starting the server with --time-limit")},
    Control{"--memory-limit", translatable("starting the installed program with --memory-limit")},
    Control{"\"nimber games\"", translatable("“All games”")},
    Control{"FILE.game", translatable("rules, with its text under “Your own rules”")},
    Control{"--moves", translatable("“Your own rules”")},
    Control{"--conjecture", translatable("“Conjecture” under Options")},
    Control{"--thorough", translatable("“Thorough” under Options")},
    Control{"--json", translatable("“Save JSON”")},
    Control{"--to", translatable("“Up to”")},
    Control{"--where", translatable("“Where”")},
    Control{"--sum", translatable("“Sum of”")},
    Control{"--heaps", translatable("“Heaps”")},
    Control{"--mod", translatable("“Modulo”")},
    Control{"--try-losing", translatable("“The mover loses when”")},
    Control{"--try-value", translatable("“The value is”")},
};

}  // namespace

void require_sendable(std::size_t bytes) {
  constexpr std::size_t kLargestAnswer = 64 << 20;
  if (bytes > kLargestAnswer)
    throw LimitError(tr("past the limit of 64 MiB for an answer; the command line has no such limit"));
}

std::optional<Refusal> answer(const Route& route, const std::string& sent, const Allowance& allowance,
                              Budget::Watcher watcher, Output& out) {
  std::optional<Locale::Scope> locale;
  try {
    // The parser's tree can be many times the size of its text.
    Budget own(allowance.limits);
    Reservation parsing(own);
    parsing.add(32 * sent.size());
    const Body body(sent, route.keys);
    parsing.resize(2 * sent.size());
    locale.emplace(Locale{body.language()});
    const bool is_for_page = route.path.starts_with("/page/");
    Limits most = allowance.limits;
    if (is_for_page && allowance.is_time_a_default && body.text("time_limit")) most.seconds = 0;
    const Limits limits = body.limits(most);
    const auto controls = std::span(kPageControls).subspan(limits.seconds == most.seconds ? 1 : 0);
    locale.emplace(Locale{body.language(), is_for_page ? controls : std::span<const Control>()});
    Session session(limits, body.environment(), std::move(watcher));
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
