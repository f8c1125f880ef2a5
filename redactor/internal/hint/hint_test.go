package hint

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestKeys(t *testing.T) {
	var reader Reader
	for _, c := range []struct {
		hint    Hint
		yes, no string
	}{
		{Person, "customer_name user.full_name lastName FIRST_NAME accountHolderName 姓名", "name file_name user.name tool_name"},
		{Address, "address shipping.address.line1 street2 billingAddress 收货地址", "client.address email_address ipAddress server.address"},
		{Secret, "password DB_PASSWORD X-API-Key clientSecret http.request.header.x-api-key.0", "max_tokens author password_policy"},
		{Counter, "order_id windowId input_tokens trackingNumber start_time_unix_nano", "phone card_number"},
		{Infrastructure, "server.address host.ip k8s.pod.ip upstream_addr", "client.address remote_host last_login_ip"},
		{Identifier, "service.name gen_ai.agent.name k8s.pod.name", "user.name code.stacktrace k8s.pod.annotation.note"},
	} {
		for key := range strings.FieldsSeq(c.yes) {
			assert.True(t, reader.Of(key).Key.Has(c.hint), key)
		}
		for key := range strings.FieldsSeq(c.no) {
			assert.False(t, reader.Of(key).Key.Has(c.hint), key)
		}
	}
}

func TestLabelDependsOnItsValue(t *testing.T) {
	key := new(Reader).Of("agent").Key
	assert.True(t, key.For("Cassandra").Has(Identifier))
	assert.False(t, key.For("Cassandra Reyes").Has(Identifier))
}
