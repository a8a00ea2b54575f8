#include "geometry/roads/normal_equations.h"

#include <Eigen/SparseCholesky>
#include <algorithm>
#include <numeric>
#include <utility>

#include "core/geometry.h"
#include "core/groups.h"

namespace bakewell {
namespace {

using SparseMatrix = Eigen::SparseMatrix<double>;

// The order is chosen again once the matrix has grown by this much, as a stale one soon fills it in.
constexpr double growth_to_reorder = 1.02;

/// The upper triangle of the sum of the pulls' outer products, with each unknown at its place.
SparseMatrix matrix_of_pulls(const std::vector<Pull>& pulls, const std::vector<int>& places) {
  const int count = count_of(places);
  std::vector<int> starts(places.size() + 1);
  for (const Pull& pull : pulls) {
    for (const Term& term : pull.form->terms) ++starts[places[term.unknown] + 1];
  }
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  std::vector<std::pair<const Pull*, double>> uses(static_cast<size_t>(starts.back()));
  std::vector<int> ends = starts;
  for (const Pull& pull : pulls) {
    for (const Term& term : pull.form->terms) uses[ends[places[term.unknown]]++] = {&pull, pull.weight * term.factor};
  }

  SparseMatrix matrix(count, count);
  std::vector<double> sums(places.size());
  std::vector<int> last_column(places.size(), -1);
  std::vector<int> rows;
  for (int column = 0; column < count; ++column) {
    for (int use = starts[column]; use < starts[column + 1]; ++use) {
      for (const Term& term : uses[use].first->form->terms) {
        const int row = places[term.unknown];
        if (row > column) continue;
        if (std::exchange(last_column[row], column) != column) rows.push_back(row);
        sums[row] += uses[use].second * term.factor;
      }
    }
    std::sort(rows.begin(), rows.end());
    matrix.startVec(column);
    for (const int row : rows) matrix.insertBack(row, column) = std::exchange(sums[row], 0);
    rows.clear();
  }
  matrix.finalize();
  return matrix;
}

/// Returns false, with the sum half done, if `part` has an entry that `whole` lacks.
bool add_within(SparseMatrix& whole, const SparseMatrix& part) {
  for (int column = 0; column < part.outerSize(); ++column) {
    SparseMatrix::InnerIterator into(whole, column);
    for (SparseMatrix::InnerIterator from(part, column); from; ++from) {
      while (into && into.row() < from.row()) ++into;
      if (!into || into.row() != from.row()) return false;
      into.valueRef() += from.value();
    }
  }
  return true;
}

void add_right_side(const std::vector<Pull>& pulls, const std::vector<int>& places, Eigen::VectorXd& right) {
  for (const Pull& pull : pulls) {
    for (const Term& term : pull.form->terms)
      right[places[term.unknown]] += pull.weight * term.factor * (pull.target - pull.form->constant);
  }
}

}  // namespace

class NormalEquations::Solver {
 public:
  Solver(const std::vector<Pull>& lasting, int unknown_count)
      : places_(static_cast<size_t>(unknown_count)), lasting_right_(Eigen::VectorXd::Zero(unknown_count)) {
    std::iota(places_.begin(), places_.end(), 0);
    lasting_ = matrix_of_pulls(lasting, places_);
    add_right_side(lasting, places_, lasting_right_);
    reorder();
  }

  std::optional<std::vector<double>> solve(const std::vector<Pull>& passing) {
    SparseMatrix matrix = lasting_;
    if (const SparseMatrix more = matrix_of_pulls(passing, places_); !add_within(matrix, more)) {
      lasting_ += more * 0.0;
      if (static_cast<double>(lasting_.nonZeros()) > growth_to_reorder * static_cast<double>(entries_when_ordered_)) {
        reorder();
        return solve(passing);
      }
      factors_.analyzePattern(lasting_);
      matrix = lasting_ + more;
    }
    Eigen::VectorXd right = lasting_right_;
    add_right_side(passing, places_, right);
    factors_.factorize(matrix);
    if (factors_.info() != Eigen::Success) return std::nullopt;
    const Eigen::VectorXd solution = factors_.solve(right);
    std::vector<double> unknowns(places_.size());
    for (size_t unknown = 0; unknown < places_.size(); ++unknown) unknowns[unknown] = solution[places_[unknown]];
    return unknowns;
  }

  std::pair<double, double> lasting_cost_along(const std::vector<double>& from, const std::vector<double>& to) const {
    Eigen::VectorXd start(lasting_.rows());
    Eigen::VectorXd way(lasting_.rows());
    for (size_t unknown = 0; unknown < places_.size(); ++unknown) {
      start[places_[unknown]] = from[unknown];
      way[places_[unknown]] = to[unknown] - from[unknown];
    }
    const Eigen::VectorXd bend = lasting_.selfadjointView<Eigen::Upper>() * way;
    return {bend.dot(start) - lasting_right_.dot(way), bend.dot(way)};
  }

 private:
  void reorder() {
    Eigen::PermutationMatrix<Eigen::Dynamic, Eigen::Dynamic, int> old_places;
    Eigen::AMDOrdering<int>()(lasting_.selfadjointView<Eigen::Upper>(), old_places);
    const Eigen::PermutationMatrix<Eigen::Dynamic, Eigen::Dynamic, int> moves = old_places.inverse();
    // By way of the other triangle, as only a transposition sorts each column.
    SparseMatrix lower(lasting_.rows(), lasting_.cols());
    lower.selfadjointView<Eigen::Lower>() = lasting_.selfadjointView<Eigen::Upper>().twistedBy(moves);
    lasting_ = lower.transpose();
    lasting_right_ = (moves * lasting_right_).eval();
    for (int& place : places_) place = moves.indices()[place];
    entries_when_ordered_ = lasting_.nonZeros();
    factors_.analyzePattern(lasting_);
  }

  std::vector<int> places_;
  SparseMatrix lasting_;  ///< With a zero wherever a passing pull has had an entry.
  Eigen::VectorXd lasting_right_;
  Eigen::Index entries_when_ordered_ = 0;
  Eigen::SimplicialLDLT<SparseMatrix, Eigen::Upper, Eigen::NaturalOrdering<int>> factors_;
};

NormalEquations::NormalEquations(const std::vector<Pull>& lasting, int unknown_count)
    : solver_(std::make_unique<Solver>(lasting, unknown_count)) {}

NormalEquations::~NormalEquations() = default;

std::optional<std::vector<double>> NormalEquations::solve(const std::vector<Pull>& passing) {
  return solver_->solve(passing);
}

std::pair<double, double> NormalEquations::lasting_cost_along(const std::vector<double>& from,
                                                              const std::vector<double>& to) const {
  return solver_->lasting_cost_along(from, to);
}

}  // namespace bakewell
