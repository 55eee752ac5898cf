// What each POST route does. Those under /api are public; those under /page serve only our own page.
#pragma once

#include "core/output.hpp"
#include "server/body.hpp"

namespace nimber::server {

struct Route {
  std::string_view path;
  std::vector<std::string_view> keys;
  void (*answer)(const Body&, Session&, Output&);
};

std::span<const Route> routes();

}  // namespace nimber::server
