#include "base/transfer.hpp"

#include "base/hash.hpp"

#include <charconv>

namespace riposte {

std::string member_name(std::string_view names, std::size_t index) {
    for (; index > 0; --index) {
        names.remove_prefix(names.find(' ') + 1);
    }
    return std::string(names.substr(0, names.find(',')));
}

std::string spelled(float value) {
    std::array<char, 32> digits{};
    return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr};
}

void Transfer::bytes(std::span<std::byte> piece) {
    const std::size_t end = position_ + piece.size();
    if (mode_ == Mode::restore) {
        std::copy_n(in_.data() + position_, piece.size(), piece.data());
    } else if (mode_ == Mode::hash) {
        hash_ = hash_bytes(piece, hash_);
    } else {
        if (out_->size() < end) {
            out_->resize(end);
        }
        std::copy_n(piece.data(), piece.size(), out_->data() + position_);
    }
    position_ = end;
}

void Transfer::lines(void* first, std::size_t size) {
    constexpr std::size_t line = 64;
    auto gap = static_cast<std::uint8_t>(
        out_ != nullptr ? line - 1 - ((reinterpret_cast<std::uintptr_t>(out_->data()) + position_) % line)
                        : 0);
    value(gap);
    position_ += gap;
    bytes({static_cast<std::byte*>(first), size});
}

std::uint32_t Transfer::count(std::size_t size, const char* name, std::size_t least_bytes) {
    auto saved = static_cast<std::uint32_t>(size);
    const Scope scope(*this, name);
    value(saved, "count");
    return expect(saved * least_bytes <= in_.size() - position_, "count") ? saved : 0;
}

std::string Transfer::path_to(const char* name, std::optional<std::int64_t> index) const {
    const auto step = [](const std::string& text, std::optional<std::int64_t> at) {
        return at ? text + "[" + std::to_string(*at) + "]" : text;
    };
    std::string path = step(name, index);
    for (const Scope* scope = scope_; scope != nullptr; scope = scope->outer_) {
        const std::string outer = step(scope->name_, scope->index_);
        path.insert(0, outer.empty() || path.empty() || path.front() == '[' ? outer : outer + ".");
    }
    return path;
}

} // namespace riposte
