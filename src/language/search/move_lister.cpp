#include "language/search/move_lister.hpp"

#include "search/stop.hpp"

namespace nimber {

bool MoveLister::list_moves(WordRow position, MoveSink& sink, Side side) {
  auto* const listing = module_.entry<NativeListing>();
  if (listing == nullptr)
    return module_.interpret([&] { return interpreter_.list_moves(position, sink, side); });
  try {
    return listing(interpreter_, budget_, position, sink, side == Side::right);
  } catch (const Fault&) {
    report_native_fault(interpreter_, position, budget_, side);
  } catch (const Stop reason) {
    if (reason != Stop::fault) throw;
    report_native_fault(interpreter_, position, budget_, side);
  }
}

}  // namespace nimber
