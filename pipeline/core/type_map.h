#pragma once

#include <any>
#include <map>
#include <typeindex>

namespace bakewell {

/// At most one value of each type. It lets a kind of asset keep its own data in a struct that knows no kind.
class TypeMap {
 public:
  /// A default value, if there is none.
  template <class T>
  const T& get() const {
    static const T none{};
    const auto found = values_.find(typeid(T));
    return found == values_.end() ? none : std::any_cast<const T&>(found->second);
  }

  /// Not while other threads use the map.
  template <class T>
  T& edit() {
    std::any& value = values_[typeid(T)];
    return value.has_value() ? std::any_cast<T&>(value) : value.emplace<T>();
  }

 private:
  std::map<std::type_index, std::any> values_;
};

}  // namespace bakewell
