// Added after a student's C++ whose function returns its moves.

#include <iostream>
#include <string>
#include <tuple>

// Of the overloads that suit a value, the one with the highest rank is taken.
template <int Rank> struct hanoi__harness_rank : hanoi__harness_rank<Rank - 1> {};
template <> struct hanoi__harness_rank<0> {};

struct hanoi__harness_printer {
    template <class T> static void item(const T &value) { put(value, hanoi__harness_rank<2>()); }

    template <class T> static auto put(const T &value, hanoi__harness_rank<2>) -> decltype(void(std::cout << value)) {
        std::cout << value;
    }
    template <class T> static auto put(const T &list, hanoi__harness_rank<1>) -> decltype(void(list.begin())) {
        const char *gap = "";
        std::cout << "[";
        for (const auto &part : list) std::cout << gap, item(part), gap = ", ";
        std::cout << "]";
    }
    template <class T> static void put(const T &tuple, hanoi__harness_rank<0>) {
        const char *gap = "";
        std::cout << "[";
        std::apply([&](const auto &...part) { ((std::cout << gap, item(part), gap = ", "), ...); }, tuple);
        std::cout << "]";
    }
};

// Prints a separator, and then each returned move on a line.
template <class T> void hanoi__harness_show(const T &moves) {
    std::cout << "\036\n";
    for (const auto &move : moves) hanoi__harness_printer::item(move), std::cout << "\n";
}

inline void hanoi__harness_show(const std::string &moves) { std::cout << "\036\n" << moves; }
