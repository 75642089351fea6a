#include "formats/patch.hpp"

namespace riposte::formats {

FieldValue Patch::Value::value() const {
    if (records.empty()) {
        return plain;
    }
    std::vector<Record> whole(records.size(), field->record().usual);
    for (std::size_t item = 0; item < records.size(); ++item) {
        for (const Value& given : records[item]) {
            whole[item].values[given.index] = given.value();
        }
    }
    return whole;
}

} // namespace riposte::formats
