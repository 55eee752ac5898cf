// What each route does. Those under /api are public; those under /page serve only our own page.
#pragma once

#include "core/output.hpp"
#include "routes/body.hpp"

namespace nimber::routes {

struct Route {
  std::string_view path;
  std::vector<std::string_view> keys;
  void (*answer)(const Body&, Session&, Output&);
};

/// Null if there is none at this path.
const Route* find_route(std::string_view path);

}  // namespace nimber::routes
