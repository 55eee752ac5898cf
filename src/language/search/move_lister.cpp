#include "language/search/move_lister.hpp"

#include "search/stop.hpp"

namespace nimber {

bool MoveLister::list_moves(WordRow position, MoveSink& sink) {
  auto* const listing = module_.entry<NativeListing>();
  if (listing == nullptr) return module_.interpret([&] { return interpreter_.list_moves(position, sink); });
  try {
    return listing(interpreter_, budget_, position, sink);
  } catch (const Fault&) {
    report_native_fault(interpreter_, position, budget_);
  } catch (const Stop reason) {
    if (reason != Stop::fault) throw;
    report_native_fault(interpreter_, position, budget_);
  }
}

}  // namespace nimber
