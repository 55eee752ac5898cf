# Binaryen 121 lowers all addresses to 32 bits, but for those of loads and stores of a part of a vector.
# This does the rest, in its text format. There the address comes first, and indents show where it ends.
{ indent = match($0, /[^ ]/) }
is_address_next { print "(i32.wrap_i64"; is_open[indent] = 1; is_address_next = 0 }
{ print }
is_open[indent] && /\)$/ { print ")"; is_open[indent] = 0 }
/^ *\(v128\.(load|store)[0-9]/ { is_address_next = 1 }
