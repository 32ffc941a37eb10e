// A set of enumerators in one integer.
#pragma once

#include <concepts>
#include <cstdint>

namespace shale::core {

// The enumerators of E count from zero; `Bits` needs one bit for each.
template <class E, class Bits = uint32_t>
class Flags {
public:
    constexpr Flags() = default;
    constexpr Flags(E flag) : bits_(static_cast<Bits>(Bits{1} << static_cast<unsigned>(flag))) {}
    // Not an initializer_list, whose loop GCC leaves for run time.
    template <std::same_as<E>... More>
    constexpr Flags(E first, E second, More... more) : Flags(Flags(first) | Flags(second, more...)) {}

    constexpr bool has(E flag) const { return hasAny(flag); }
    constexpr bool hasAny(Flags other) const { return (bits_ & other.bits_) != 0; }
    constexpr bool empty() const { return bits_ == 0; }
    constexpr Bits bits() const { return bits_; }

    constexpr void add(Flags other) { bits_ |= other.bits_; }
    constexpr void remove(Flags other) { bits_ &= static_cast<Bits>(~other.bits_); }
    constexpr void set(Flags other, bool on) { on ? add(other) : remove(other); }

    constexpr Flags operator|(Flags other) const {
        other.bits_ |= bits_;
        return other;
    }
    constexpr Flags operator&(Flags other) const {
        other.bits_ &= bits_;
        return other;
    }
    constexpr bool operator==(const Flags&) const = default;

private:
    Bits bits_ = 0;
};

} // namespace shale::core
