#ifndef GOAP_TOOLS_SERVER_QUESTIONS_H_
#define GOAP_TOOLS_SERVER_QUESTIONS_H_

#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <variant>

namespace goap::tool {

// Whether anyone still waits for the answer.
using IsWanted = std::function<bool()>;

// Lets a page's question end the work on the last that it has asked on the same topic.
class Questions {
 public:
  IsWanted Ask(const std::string& topic) {
    const std::scoped_lock lock(mutex_);
    std::shared_ptr<std::monostate>& newest = newest_[topic];
    newest = std::make_shared<std::monostate>();
    return [own = std::weak_ptr(newest)] { return !own.expired(); };
  }

 private:
  std::mutex mutex_;
  std::map<std::string, std::shared_ptr<std::monostate>> newest_;
};

}  // namespace goap::tool

#endif  // GOAP_TOOLS_SERVER_QUESTIONS_H_
