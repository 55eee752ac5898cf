#include "language/search/move_lister.hpp"

#include "search/stop.hpp"

namespace nimber {

bool MoveLister::list_moves(WordRow position, MoveSink& sink) {
  if (auto* const listing = module_.entry<NativeListing>()) {
    try {
      return listing(interpreter_, budget_, position, sink);
    } catch (const Fault&) {
      module_.pause();
    } catch (const Stop reason) {
      if (reason != Stop::fault) throw;
      module_.pause();
    }
  }
  return module_.interpret([&] { return interpreter_.list_moves(position, sink); });
}

}  // namespace nimber
