// The web page and its routes, for this machine only.
#pragma once

#include <functional>
#include <string>

#include "routes/request.hpp"

namespace nimber::server {

/// Serves until the process ends. Each request has the time limit to itself, and all share the memory.
void serve(int port, routes::Allowance allowance,
           const std::function<void(const std::string& url)>& on_listening);

}  // namespace nimber::server
