#pragma once

// The boundary. Inside a call a refusal is thrown; `call` turns whatever is thrown into a status and a
// message.

#include <riposte/result.hpp>
#include <riposte/riposte.h>

#include <span>
#include <string_view>

namespace riposte::c {

struct Refusal {
    RiposteStatus status;
    Problem problem;
};

[[noreturn]] void refuse(RiposteStatus status, Problem problem);
// Out of line, so that the checks that call them are small enough to be inlined.
[[noreturn]] void refuse_null(const char* name);
[[noreturn]] void refuse_count(const char* name, std::size_t count, std::size_t most);
[[noreturn]] void refuse_choice(const char* name, std::uint32_t value);
/// Keeps the message for `riposte_error`.
RiposteStatus report(const char* function, RiposteStatus status, std::string_view message) noexcept;
RiposteStatus report_exception(const char* function) noexcept;

template <class Work> RiposteStatus call(const char* function, Work work) noexcept {
    try {
        if constexpr (std::is_void_v<decltype(work())>) {
            work();
            return RIPOSTE_OK;
        } else {
            return work();
        }
    } catch (...) {
        return report_exception(function);
    }
}

template <class T> T& need(T* pointer, const char* name) {
    if (pointer == nullptr) [[unlikely]] {
        refuse_null(name);
    }
    return *pointer;
}

inline std::string_view need_text(const char* text, const char* name) {
    return &need(text, name);
}

/// An array may be NULL only if it is empty. `most` catches a wrong count before anything is allocated.
template <class T>
std::span<T> need_array(T* items, std::size_t count, const char* name, std::size_t most = 1U << 30U) {
    if (count > most) [[unlikely]] {
        refuse_count(name, count, most);
    }
    return {count > 0 ? &need(items, name) : nullptr, count};
}

template <class T> T value_of(Result<T> result, RiposteStatus status = RIPOSTE_ERROR_INVALID) {
    if (!result) [[unlikely]] {
        refuse(status, std::move(result.error()));
    }
    if constexpr (!std::is_void_v<T>) {
        return std::move(*result);
    }
}

template <class T> T value_or(const T* optional, T usual) {
    return optional != nullptr ? *optional : usual;
}

template <class T> T unless_zero(T value, T usual) {
    return value != T{} ? value : usual;
}

template <class T> void give(T* optional_output, T value) {
    if (optional_output != nullptr) {
        *optional_output = value;
    }
}

/// The two outputs of a call that hands out an array.
template <class T> class ArrayOutput {
public:
    ArrayOutput(const T** items, std::size_t* count)
        : items_(need(items, "the array's output")), count_(need(count, "count")) {}

    void give(std::span<const T> array) const {
        items_ = array.data();
        count_ = array.size();
    }

private:
    const T*& items_;
    std::size_t& count_;
};

} // namespace riposte::c
