#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>
#include <vector>

namespace riposte {

/// One walk over the state serves to save it, to restore it and to hash it, so the three cannot disagree.
/// What is passed must have no padding bytes.
class Transfer {
public:
    /// Overwrites `bytes`. Cut them to `position()` afterwards.
    static Transfer saving(std::vector<std::byte>& bytes) { return {&bytes, {}, Mode::save}; }
    static Transfer restoring(std::span<const std::byte> bytes) { return {nullptr, bytes, Mode::restore}; }
    static Transfer hashing() { return {nullptr, {}, Mode::hash}; }

    [[nodiscard]] bool is_restoring() const { return mode_ == Mode::restore; }
    [[nodiscard]] bool is_hashing() const { return mode_ == Mode::hash; }
    [[nodiscard]] std::size_t position() const { return position_; }
    [[nodiscard]] std::uint64_t hash() const { return hash_; }

    template <class T> void array(T* items, std::size_t count) {
        static_assert(std::is_trivially_copyable_v<T>);
        bytes(std::as_writable_bytes(std::span(items, count)));
    }

    template <class T> void value(T& item) { array(&item, 1); }

    /// Returns `size`, or the saved one when restoring.
    std::uint32_t count(std::size_t size) {
        auto saved = static_cast<std::uint32_t>(size);
        value(saved);
        return saved;
    }

    template <class T> void list(std::vector<T>& items) {
        items.resize(count(items.size()));
        array(items.data(), items.size());
    }

private:
    enum class Mode : std::uint8_t { save, restore, hash };

    Transfer(std::vector<std::byte>* out, std::span<const std::byte> in, Mode mode)
        : out_(out), in_(in), mode_(mode) {}
    void bytes(std::span<std::byte> piece);

    std::vector<std::byte>* out_;
    std::span<const std::byte> in_;
    Mode mode_;
    std::size_t position_ = 0;
    std::uint64_t hash_ = 0;
};

} // namespace riposte
