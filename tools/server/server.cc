// goap studio: serves the page, and answers its questions.

#include <httplib.h>

#include <filesystem>
#include <functional>
#include <iostream>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/internal/text.h"
#include "formats/internal/constants.h"
#include "formats/internal/json.h"
#include "goap/domain_file.h"
#include "tools/check.h"
#include "tools/commands.h"
#include "tools/input.h"
#include "tools/server/access.h"
#include "tools/server/answers.h"
#include "tools/server/balance.h"
#include "tools/server/description.h"
#include "tools/server/files.h"
#include "tools/server/page.h"
#include "tools/server/questions.h"
#include "tools/server/run.h"

namespace goap::tool {
namespace {

using internal::Cat;

// Someone is waiting for each plan.
constexpr Budget kStudioBudget = {.bytes = size_t{512} << 20};

constexpr const char* kPlainText = "text/plain; charset=utf-8";

// The server would compress a plain body, which takes longer than sending it over loopback.
void Reply(httplib::Response& response, std::string body, const char* type) {
  const size_t size = body.size();
  if (size == 0) return;
  response.set_content_provider(
      size, type,
      [body = std::move(body)](size_t offset, size_t /*length*/, httplib::DataSink& sink) {
        return sink.write(body.data() + offset, body.size() - offset);
      });
}

void ReplyJson(httplib::Response& response, const internal::Json& json) {
  Reply(response, internal::JsonLine(json), "application/json; charset=utf-8");
}

void Refuse(httplib::Response& response, const Refusal& refusal) {
  response.status = refusal.status;
  response.set_content(std::string(refusal.cause), kPlainText);
}

class Studio {
 public:
  explicit Studio(const Options& options)
      : options_(options),
        registry_(ReadRegistry(options)),
        request_(ReadRequest(options, kStudioBudget)),
        trace_(options.trace),
        name_(std::filesystem::path(options.file).filename().string()) {
    if (!trace_ && options.file.ends_with(".trace")) {
      trace_ = options.file;
    } else {
      file_.emplace(options.file).Read();
    }
    if (trace_ && ReadTrace(*trace_, "").end == "missing")
      Warn(*trace_, "there is no such file yet");
  }

  void Route(httplib::Server& server) {
    server.Get("/", Handler(&Studio::GetPage));
    server.Get("/api/session", Handler(&Studio::GetSession));
    server.Post("/api/check", Handler(&Studio::PostCheck));
    server.Post("/api/domain", Handler(&Studio::PostDomain));
    server.Post("/api/plan", Handler(&Studio::PostPlan));
    server.Post("/api/balance", Handler(&Studio::PostBalance));
    server.Post("/api/run", Handler(&Studio::PostRun));
    if (file_) server.Get("/api/file", Handler(&Studio::GetFile));
    if (file_) server.Put("/api/file", Handler(&Studio::PutFile));
    if (trace_) server.Get("/api/trace", Handler(&Studio::GetTrace));
  }

 private:
  using In = const httplib::Request&;
  using Out = httplib::Response&;

  httplib::Server::Handler Handler(void (Studio::*handle)(In, Out)) {
    return [this, handle](In in, Out out) {
      try {
        (this->*handle)(in, out);
      } catch (const BadInput& error) {
        Refuse(out, {422, error.what()});
      }
    };
  }

  // Only the page's own script may run, and it may talk to no one else.
  void GetPage(In /*in*/, Out out) {
    const std::string nonce = MakeSecret();
    std::string page(StudioPage());
    constexpr std::string_view kTag = "<script";
    page.insert(page.find(kTag) + kTag.size(), Cat(" nonce=\"", nonce, "\""));
    out.set_header("Content-Security-Policy",
                   Cat("default-src 'none'; script-src 'nonce-", nonce,
                       "'; style-src 'unsafe-inline'; img-src data:; connect-src 'self'; "
                       "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"));
    Reply(out, std::move(page), "text/html; charset=utf-8");
  }

  void GetSession(In /*in*/, Out out) {
    ReplyJson(out, {{"name", name_},
                    {"hasFile", file_.has_value()},
                    {"trace", trace_ ? internal::Json(*trace_) : internal::Json()},
                    {"kinds", DescribeKinds(registry_.value_or(Registry()))}});
  }

  void PostCheck(In in, Out out) {
    const DomainReport report = CheckDomain(in.body, name_, registry_ ? &*registry_ : nullptr);
    ReplyJson(out, {{"report", ReportJson(report)},
                    {"origins", DescribeOrigins(report.origins)},
                    {"constants", DescribeConstants(internal::FindConstants(in.body, name_).all)}});
  }

  void PostDomain(In in, Out out) {
    ReplyJson(out, DescribeDomain(Require(ParseDomain(in.body, name_))));
  }

  // The body's first line is the question, and the rest the file.
  void PostPlan(In in, Out out) {
    const std::string_view body = in.body;
    const size_t rest = body.find('\n') + 1;
    Request request = request_;
    request.on_progress = [is_wanted = Ask(in)](const Plan&) { return is_wanted(); };
    ReplyJson(out, AnswerPlan(body.substr(rest), body.substr(0, rest), request, options_));
  }

  void PostBalance(In in, Out out) {
    const IsWanted is_wanted = Ask(in);
    std::vector<std::string> constants;
    for (size_t i = 0; i < in.get_param_value_count("const"); ++i) {
      constants.push_back(in.get_param_value("const", i));
    }
    const BalanceQuestion question = {.time = ReadTime("--for", in.get_param_value("for")),
                                      .seed = ReadSeed(in.get_param_value("seed")),
                                      .is_draft = in.has_param("draft")};
    ReplyJson(out, AnswerBalance(WithConstants(in.body, name_, constants), question, request_,
                                 options_, is_wanted));
  }

  IsWanted Ask(In in) { return questions_.Ask(in.get_header_value("X-Topic")); }

  void PostRun(In in, Out out) {
    const Time time = ReadTime("--for", in.get_param_value("for"));
    Reply(out, AnswerRun(in.body, in.get_param_value("root"), time, options_), kPlainText);
  }

  void GetFile(In in, Out out) {
    EditedFile::Contents contents = file_->Read();
    out.set_header("X-Version", contents.version);
    if (in.get_header_value("X-Version") == contents.version) return;
    Reply(out, std::move(contents.bytes), "application/octet-stream");
  }

  void PutFile(In in, Out out) {
    const std::optional<std::string> version =
        file_->Write(in.body, in.get_header_value("X-Version"));
    if (!version) return Refuse(out, {409, "the file has changed on disk"});
    out.set_header("X-Version", *version);
  }

  void GetTrace(In in, Out out) {
    TracePiece piece = ReadTrace(*trace_, in.get_header_value("X-Cursor"));
    out.set_header("X-Cursor", piece.cursor);
    out.set_header("X-End", std::string(piece.end));
    if (piece.first) out.set_header("X-First", "true");
    Reply(out, std::move(piece.lines), kPlainText);
  }

  const Options& options_;
  std::optional<Registry> registry_;
  Request request_;
  std::optional<std::string> trace_;
  std::string name_;
  std::optional<EditedFile> file_;
  Questions questions_;
};

// Lets a server take the port of one that has stopped, whose closed connections linger for a
// minute. By default it would also share its port with any program that asks. Windows allows the
// first unasked, and takes this option to mean the second.
void AllowRestart([[maybe_unused]] socket_t socket) {
#ifndef _WIN32
  const int yes = 1;
  setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof(yes));
#endif
}

int BindLoopback(httplib::Server& server, int wanted) {
  server.set_socket_options(AllowRestart);
  if (wanted == 0)
    wanted = server.bind_to_any_port(kLoopback);
  else if (!server.bind_to_port(kLoopback, wanted))
    wanted = -1;
  if (wanted < 0) throw BadInput("goap: cannot listen on that port; try another --port, or none");
  return wanted;
}

}  // namespace

ExitStatus RunStudio(const Options& options) {
  Studio studio(options);
  httplib::Server server;
  const Access access(BindLoopback(server, ReadPort(options)));
  server.set_pre_routing_handler([&](const httplib::Request& in, httplib::Response& out) {
    const std::optional<Refusal> refusal = access.Check(in);
    if (!refusal) return httplib::Server::HandlerResponse::Unhandled;
    Refuse(out, *refusal);
    return httplib::Server::HandlerResponse::Handled;
  });
  // The unread body of a refused request must not be taken for the next request.
  server.set_keep_alive_max_count(1);
  server.set_payload_max_length(kMaxRequestBytes);
  server.set_tcp_nodelay(true);
  server.set_default_headers({{"Cache-Control", "no-store"},
                              {"Referrer-Policy", "same-origin"},
                              {"X-Content-Type-Options", "nosniff"}});
  studio.Route(server);

  if (options.json) {
    std::cout << internal::JsonLine({{"address", access.address()}}) << '\n';
  } else {
    std::cout << "The studio is at " << access.address() << "\nPress Ctrl+C to stop it.\n";
  }
  std::cout.flush();
  if (!server.listen_after_bind()) throw BadInput("goap: the studio can no longer listen");
  return ExitStatus::kDone;
}

}  // namespace goap::tool
