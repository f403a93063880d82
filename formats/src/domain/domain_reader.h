#ifndef GOAP_FORMATS_SRC_DOMAIN_DOMAIN_READER_H_
#define GOAP_FORMATS_SRC_DOMAIN_DOMAIN_READER_H_

#include <cstddef>
#include <map>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "formats/internal/document.h"
#include "formats/src/domain/declaration.h"
#include "formats/src/domain/derived_reader.h"
#include "formats/src/domain/object_reader.h"
#include "formats/src/syntax/error_log.h"
#include "goap/domain_builder.h"
#include "goap/domain_file.h"

namespace goap::internal::inline formats {

// Reads all of a domain file but its trees and machines, and remembers where each part stands.
class DomainReader {
 public:
  // Adds to `origins`, unless that is null.
  DomainReader(const Item& root, ErrorLog& log, std::vector<DeclarationOrigin>* origins)
      : root_(root), log_(log), origins_(origins), bulk_(root.bulk) {}

  // Empty if it has logged an error.
  std::optional<Domain> Read();

  // The warnings about the domain that `Read` gave, and `others`, in the order of the file. The
  // rows of a template get one warning at each place.
  std::vector<Diagnostic> Warnings(const Domain& domain, std::span<const Fault> others) const;

  const Places& PlacesOf(ActionId id) const { return actions_[Index(id)]; }
  const Places& PlacesOf(GoalId id) const { return goals_[Index(id)]; }
  const Places& PlacesOf(JobId id) const { return jobs_[Index(id)]; }
  const Places& PlacesOf(TimerId id) const { return timers_[Index(id)]; }

 private:
  void ReadSection(std::string_view name, size_t limit, void (DomainReader::*add)(Declaration&));
  // Functions from text to an expression and to an effect, which count toward the file's limits.
  auto Exprs() const;
  auto Effects() const;
  void AddFact(Declaration& in);
  void ReadKinds();
  void AddJob(Declaration& in);
  void AddDerived(Declaration& in);
  void ReadRatesAndCaps();
  void ReadAway();
  std::optional<Reset> ReadReset(Declaration& in);
  void AddAction(Declaration& in);
  void AddGoal(Declaration& in);
  void AddTimer(Declaration& in);
  void AddRename(Declaration& in);

  const Item& root_;
  ErrorLog& log_;
  std::vector<DeclarationOrigin>* origins_;
  Bulk bulk_;
  DomainBuilder builder_;
  DerivedReader derived_{builder_, log_};
  ObjectReader objects_{builder_, log_};
  // The facts whose rates and caps are read once the derived values are known.
  std::vector<DeclarationSource> with_expressions_;
  // By the key under which they are declared, which may be a template's.
  std::multimap<std::string_view, FactId> facts_by_key_;
  std::vector<Places> actions_;
  std::vector<Places> goals_;
  std::vector<Places> jobs_;
  std::vector<Places> timers_;
};

}  // namespace goap::internal::inline formats

#endif  // GOAP_FORMATS_SRC_DOMAIN_DOMAIN_READER_H_
