package hint

import "strings"

// conventions holds the keys of OpenTelemetry's and the GenAI SDKs' conventions
// whose words alone would mislead. A key that ends in a dot is a prefix.
var conventions = func() map[string]Hint {
	table := map[string]Hint{}
	for hints, keys := range map[Hint]string{
		Identifier | Infrastructure: `server. host. k8s. cloud. container. faas. network.local. net.host. net.sock.host.
			net.peer.name peer.service peer.hostname http.host http.server_name url.domain service.instance.id`,
		Identifier: `service. telemetry. otel.scope. otel.library. os. deployment. code. thread. browser. webengine.
			process.executable. process.runtime. user_agent. http.user_agent http.request.header.user-agent
			http.request.header.user_agent http.route url.template rpc.service rpc.method rpc.system
			db.system db.system.name db.name db.namespace db.collection.name db.operation.name db.sql.table
			messaging.system messaging.destination.name exception.type error.type event.name logger.name
			device.model. device.manufacturer feature_flag.key graphql.operation.name
			gen_ai.system gen_ai.provider.name gen_ai.operation.name gen_ai.request.model gen_ai.response.model
			gen_ai.agent.name gen_ai.tool.name gen_ai.workflow.name llm.model_name llm.provider llm.system
			tool.name agent.name ai.model. ai.toolCall.name ai.telemetry.functionId traceloop.entity.name
			traceloop.workflow.name embedding.model_name`,
		// These hold a client's IP address, never a postal one.
		Label: `client.address source.address destination.address network.peer.address net.sock.peer.addr`,
		Name:  `user.name enduser.id user.id`,
	} {
		for key := range strings.FieldsSeq(keys) {
			table[key] = hints
			conventionHeads.know(key)
		}
	}
	return table
}()

// isTypeTag is true of the keys under which MongoDB and Firestore write a date or a long number.
func isTypeTag(key string) bool { return key == "$date" || key == "$numberLong" || key == "_seconds" }

var nameEndings = endingSet{"name", "namespace", "function", "version", "description", "original", "brands"}

func ofConvention(key string) Hint {
	if strings.IndexByte(key, '.') < 0 {
		return 0
	}
	if hints, ok := conventions[key]; ok {
		return hints
	}
	for i := range min(len(key), maxKeyBytes) {
		if key[i] != '.' {
			continue
		}
		switch hints, ok := conventions[key[:i+1]]; {
		case !ok:
		case nameEndings.end(key):
			return hints
		default: // annotations, stack traces and users' own keys may hold sentences
			return hints&^Identifier | Label
		}
	}
	return 0
}
