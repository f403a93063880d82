// The compiler must warn of the first call, and only of that.

#include "goap/goap.h"

void Ignore(goap_instance* goap, goap_agent agent, goap_id action) {
  goap_agent_tap(goap, agent, action);
  (void)goap_agent_wake(goap, agent);
  goap_close(goap);
}
