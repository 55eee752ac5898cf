# Reads a catalogue in gettext's format into a JSON object. The two spell their strings alike, so building
# needs no tool of gettext's. Chinese has one form for all counts, which goes under the English singular.
function(read_catalogue path result)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
  file(READ ${path} text)
  string(REGEX REPLACE "\"\r?\n\"" "" text "\n${text}")
  string(REGEX REPLACE "\n(#|msgid_plural )[^\n]*" "" text "${text}")
  string(REGEX REPLACE "\nmsgctxt (\"[^\n]*)\"\r?\nmsgid \"" "\nmsgid \\1\\\\u0004" text "${text}")
  string(REGEX REPLACE "\nmsgid ([^\n]*)\nmsgstr[^ ]* ([^\n]*)\n" "\\1:\\2," text "${text}")
  string(REGEX REPLACE ",[\r\n]*$" "" text "${text}")
  set(${result} "{${text}}" PARENT_SCOPE)
endfunction()
