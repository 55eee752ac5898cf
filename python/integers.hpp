// Python's ints as Integers. They go by hexadecimal, since Python refuses long decimal text.
#pragma once

#include <pybind11/pybind11.h>

#include "core/integer_math.hpp"

template <>
struct pybind11::detail::type_caster<nimber::Integer> {
  PYBIND11_TYPE_CASTER(nimber::Integer, const_name("int"));

  bool load(handle source, bool /*convert*/) {
    if (PyIndex_Check(source.ptr()) == 0) return false;
    const auto number = reinterpret_steal<object>(PyNumber_Index(source.ptr()));
    if (!number) throw error_already_set();
    int sign = 0;
    value = PyLong_AsLongLongAndOverflow(number.ptr(), &sign);
    if (sign == 0) return true;
    value = sign * nimber::from_digits(str("{:x}").format(number.attr("__abs__")()).cast<std::string>(), 16);
    return true;
  }

  static handle cast(const nimber::Integer& number, return_value_policy /*policy*/, handle /*parent*/) {
    if (const auto small = number.to_int64()) return PyLong_FromLongLong(*small);
    const std::string digits = (number < 0 ? "-" : "") + nimber::to_digits(nimber::magnitude(number), 16);
    return PyLong_FromString(digits.c_str(), nullptr, 16);
  }
};
