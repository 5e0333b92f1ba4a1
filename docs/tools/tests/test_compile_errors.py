"""The learner's line is found in each compiler's way of telling of an error in a library."""

import unittest

from exercises.compile_errors import first_error, place_in

GCC = """In file included from /w/include/channel.hpp:3,
                 from /w/scenarios/01.cpp:1:
/w/include/channel.hpp: In member function 'void f()':
/w/include/channel.hpp:9:1: warning: something else
/usr/include/c++/12/bits/alloc_traits.h: In instantiation of 'static void construct()':
/usr/include/c++/12/bits/stl_deque.h:1543:30:   required from 'void push_back()'
/w/include/channel.hpp:29:21:   required from 'bool push(T)'
/w/include/channel.hpp:40:21:   required from 'bool send(T)'
/w/scenarios/01.cpp:12:15:   required from here
/usr/include/c++/12/bits/alloc_traits.h:518:28: error: no matching function
/w/include/channel.hpp: In instantiation of 'T receive()':
/w/include/channel.hpp:50:1: error: another
"""
CLANG = """In file included from /w/include/channel.hpp:3:
/usr/include/c++/v1/allocator_traits.h:328:5: error: no matching function
/usr/include/c++/v1/deque:1557:19: note: in instantiation of 'construct' requested here
/w/include/channel.hpp:29:12: note: in instantiation of 'push_back' requested here
/w/include/channel.hpp:40:12: note: in instantiation of 'push' requested here
/w/scenarios/01.cpp:12:11: note: in instantiation of 'send' requested here
/w/include/channel.hpp:50:1: error: another
"""
# Written from the format that Microsoft documents, and not taken from a run.
MSVC = r"""  unity_0_cxx.cxx
C:\VS\include\xutility(476,1): error C2280: attempting to reference a deleted function [C:\w\a.vcxproj]
  C:\VS\include\xutility(476,1): the template instantiation context (the oldest one first) is
  C:\w\scenarios\01.cpp(12,3): see reference to class template instantiation
  C:\w\include\channel.hpp(27,3): while compiling class template member function 'send'
  C:\w\Include\channel.hpp(29,21): see the first reference to 'push_back' in 'send'
C:\w\include\channel.hpp(50): error C2065: another
"""  # noqa: E501


class CompileErrors(unittest.TestCase):
    def test_the_innermost_line_of_the_learners_and_the_scenario_are_found(self):
        for output in (GCC, CLANG, MSVC):
            with self.subTest(output):
                error = first_error(output)
                self.assertEqual(place_in(error, ["include/channel.hpp"])[1], 29)
                self.assertEqual(place_in(error, ["scenarios/01.cpp"])[1], 12)

    def test_including_a_header_is_not_a_place(self):
        output = "In file included from /w/scenarios/01.cpp:1:\n/w/include/a.hpp:2:1: error: oops"
        self.assertIsNone(place_in(first_error(output), ["scenarios/01.cpp"]))
