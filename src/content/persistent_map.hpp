#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

namespace riposte {

/// A map whose copies share their nodes, so that a copy with one change costs the logarithm of its size.
/// The bits of a key, lowest first, lead down to its node.
template <class Value> class PersistentMap {
public:
    using Key = std::uint64_t;

    [[nodiscard]] const Value* find(Key key) const {
        const Node* node = root_.get();
        for (Key bits = key; node != nullptr && node->key != key; bits >>= 1U) {
            node = node->below[bits & 1U].get();
        }
        return node != nullptr ? &node->value : nullptr;
    }
    void set(Key key, const Value& value) { root_ = with(root_, key, key, &value); }
    void erase(Key key) { root_ = with(root_, key, key, nullptr); }

    /// Among them is every key that the two do not have alike. Some come twice.
    [[nodiscard]] std::vector<Key> keys_not_shared(const PersistentMap& other) const {
        std::vector<Key> keys;
        list(root_.get(), other.root_.get(), keys);
        return keys;
    }

private:
    struct Node;
    using Link = std::shared_ptr<const Node>;
    struct Node {
        Key key;
        Value value;
        std::array<Link, 2> below;
    };

    /// With no value, without the key.
    static Link with(const Link& node, Key key, Key bits, const Value* value) {
        if (!node) {
            return value != nullptr ? std::make_shared<Node>(Node{key, *value, {}}) : nullptr;
        }
        if (node->key == key && value == nullptr) {
            return without_top(*node);
        }
        Node copy = *node;
        if (node->key == key) {
            copy.value = *value;
        } else {
            copy.below[bits & 1U] = with(node->below[bits & 1U], key, bits >> 1U, value);
        }
        return std::make_shared<Node>(std::move(copy));
    }

    /// Any key may move up along its own way.
    static Link without_top(const Node& node) {
        const std::size_t side = node.below[0] ? 0 : 1;
        const Link& heir = node.below[side];
        if (!heir) {
            return nullptr;
        }
        Node top{heir->key, heir->value, node.below};
        top.below[side] = without_top(*heir);
        return std::make_shared<Node>(std::move(top));
    }

    static void list(const Node* a, const Node* b, std::vector<Key>& keys) {
        if (a == b) {
            return;
        }
        for (const Node* node : {a, b}) {
            if (node != nullptr) {
                keys.push_back(node->key);
            }
        }
        for (const std::size_t side : {0, 1}) {
            list(a != nullptr ? a->below[side].get() : nullptr, b != nullptr ? b->below[side].get() : nullptr,
                 keys);
        }
    }

    Link root_;
};

} // namespace riposte
