#pragma once

#include "base/members.hpp"

#include <array>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace riposte {

/// One walk over the state serves to save, restore, hash and compare it, so these cannot disagree.
/// Each piece has a name, for a refusal or a desync to point at. List a record's members with
/// RIPOSTE_MEMBERS.
class Transfer {
public:
    /// Overwrites `bytes`. Cut them to `position()` afterwards.
    static Transfer saving(std::vector<std::byte>& bytes) { return {Mode::save, &bytes}; }
    /// Likewise for `restoring` alone, so it may take along whatever makes the copy quicker.
    static Transfer copying(std::vector<std::byte>& bytes) { return {Mode::copy, &bytes}; }
    /// From bytes that `copying` wrote in this process.
    static Transfer restoring(std::span<const std::byte> bytes) { return {Mode::restore, nullptr, bytes}; }
    /// From any bytes. After a `fault` all counts are zero, and the state is fit only to be restored again.
    static Transfer admitting(std::span<const std::byte> bytes) { return {Mode::admit, nullptr, bytes}; }
    static Transfer hashing() { return {Mode::hash}; }
    /// Writes what `hashing` would digest.
    static Transfer recording(std::vector<std::byte>& bytes) { return {Mode::record, &bytes}; }
    /// The first difference from a recording is the `fault`.
    static Transfer comparing(std::span<const std::byte> bytes) { return {Mode::compare, nullptr, bytes}; }

    [[nodiscard]] bool is_restoring() const { return mode_ == Mode::restore || mode_ == Mode::admit; }
    [[nodiscard]] bool is_admitting() const { return mode_ == Mode::admit; }
    [[nodiscard]] bool is_copying() const { return mode_ == Mode::copy || mode_ == Mode::restore; }
    /// Hashing and comparing leave out what only saves work.
    [[nodiscard]] bool passes_caches() const { return mode_ < Mode::hash; }
    [[nodiscard]] std::size_t position() const { return position_; }
    [[nodiscard]] std::uint64_t hash() const { return hash_; }
    [[nodiscard]] const std::optional<Mismatch>& fault() const { return fault_; }

    /// Refuses admitted bytes unless the condition holds. Returns whether all is well so far.
    bool expect(bool condition, const char* name) {
        if (mode_ == Mode::admit && !condition && !fault_) {
            fault_ = Mismatch{path_to(name)};
        }
        return mode_ != Mode::admit || !fault_;
    }

    template <class T> void array(T* items, std::size_t count, const char* name = "") {
        piece(std::span(items, count), name, true);
    }
    template <class T> void value(T& item, const char* name = "") { piece(std::span(&item, 1), name, false); }

    /// Returns `size`, or the saved one when restoring. Each of the things counted takes `least_bytes`.
    std::uint32_t count(std::size_t size, const char* name = "", std::size_t least_bytes = 0);

    template <class T> void list(std::vector<T>& items, const char* name = "") {
        items.resize(count(items.size(), name, sizeof(T)));
        array(items.data(), items.size(), name);
    }

    /// Only while it `is_copying`: whole cache lines, which keep their alignment.
    void lines(void* first, std::size_t size);

    /// While it lives, names begin with "name[index]".
    class Scope {
    public:
        Scope(Transfer& transfer, const char* name, std::optional<std::int64_t> index = {})
            : transfer_(transfer), outer_(std::exchange(transfer.scope_, this)), name_(name), index_(index) {}
        Scope(const Scope&) = delete;
        Scope& operator=(const Scope&) = delete;
        ~Scope() { transfer_.scope_ = outer_; }

    private:
        friend Transfer;

        Transfer& transfer_;
        const Scope* outer_;
        const char* name_;
        std::optional<std::int64_t> index_;
    };

private:
    enum class Mode : std::uint8_t { save, copy, restore, admit, hash, record, compare };

    Transfer(Mode mode, std::vector<std::byte>* out = nullptr, std::span<const std::byte> in = {})
        : out_(out), in_(in), mode_(mode) {}

    template <class T> void piece(std::span<T> items, const char* name, bool is_indexed) {
        static_assert(std::is_trivially_copyable_v<T> && used_bytes<T>() == sizeof(T), "no padding");
        if (mode_ == Mode::admit || mode_ == Mode::compare) [[unlikely]] {
            inspect(items, name, is_indexed);
        } else {
            bytes(std::as_writable_bytes(items));
        }
    }

    /// Takes the items one by one, so that none that is ill-formed gets into the state.
    template <class T> [[gnu::noinline]] void inspect(std::span<T> items, const char* name, bool is_indexed) {
        if (fault_ || !expect(items.size_bytes() <= in_.size() - position_, name)) {
            return;
        }
        for (std::size_t i = 0; i < items.size(); ++i, position_ += sizeof(T)) {
            T theirs;
            std::memcpy(static_cast<void*>(&theirs), &in_[position_], sizeof(T));
            if (mode_ == Mode::admit && is_well_formed(theirs)) {
                items[i] = theirs;
            } else if (mode_ == Mode::admit || differ(items[i], theirs)) {
                fault_ = Mismatch{path_to(name, is_indexed ? std::optional<std::int64_t>(i) : std::nullopt)};
                if (mode_ == Mode::compare) {
                    locate_mismatch(items[i], theirs, *fault_);
                }
                return;
            }
        }
    }

    void bytes(std::span<std::byte> piece);
    [[nodiscard]] std::string path_to(const char* name, std::optional<std::int64_t> index = {}) const;

    std::vector<std::byte>* out_;
    std::span<const std::byte> in_;
    Mode mode_;
    std::size_t position_ = 0;
    std::uint64_t hash_ = 0;
    const Scope* scope_ = nullptr;
    std::optional<Mismatch> fault_;
};

} // namespace riposte
