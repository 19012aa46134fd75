// Library headers that most files use. Parsed once, they cost a file almost nothing.
#include <algorithm>
#include <array>
#include <chrono>
#include <complex>
#include <coroutine>
#include <deque>
#include <expected>
#include <filesystem>
#include <format>
#include <functional>
#include <list>
#include <numbers>
#include <numeric>
#include <ranges>
#include <set>
#include <span>

#include <Eigen/Cholesky>
#include <Eigen/Core>
#include <boost/pfr/core.hpp>
#include <boost/pfr/core_name.hpp>
#include <cereal/archives/binary.hpp>
#include <cereal/types/array.hpp>
#include <cereal/types/map.hpp>
#include <cereal/types/optional.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/utility.hpp>
#include <cereal/types/variant.hpp>
#include <cereal/types/vector.hpp>
#include <magic_enum/magic_enum.hpp>
#include <nlohmann/json.hpp>
#include <xsimd/xsimd.hpp>

#ifdef ROOTECHO_GOOGLETEST
#include <gmock/gmock.h>
#endif
