#include "base/transfer.hpp"

#include "base/hash.hpp"

#include <algorithm>

namespace riposte {

void Transfer::bytes(std::span<std::byte> piece) {
    const std::size_t end = position_ + piece.size();
    switch (mode_) {
    case Mode::save:
        if (out_->size() < end) {
            out_->resize(end);
        }
        std::copy(piece.begin(), piece.end(), out_->data() + position_);
        break;
    case Mode::restore:
        if (end <= in_.size()) {
            std::copy_n(in_.data() + position_, piece.size(), piece.begin());
        }
        break;
    case Mode::hash:
        hash_ = hash_bytes(piece, hash_);
        break;
    }
    position_ = end;
}

} // namespace riposte
