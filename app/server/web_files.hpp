// The files of web/, which the build puts into the program.
#pragma once

#include <map>
#include <string>
#include <string_view>

namespace nimber::server {

/// By path, such as "/index.html".
const std::map<std::string, std::string_view>& web_files();

}  // namespace nimber::server
