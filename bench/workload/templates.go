package workload

import "strings"

// Languages lists the languages that text can be generated in.
var Languages = []string{"en", "de", "es", "fr", "nl", "pt", "da", "zh", "ko"}

// language holds sentence templates, and the words for their {name} and {noun} slots. Nil lists mean English ones.
type language struct{ sentences, names, nouns []string }

func list(items string) []string { return strings.Split(items, "|") }

//nolint:misspell // not English
var languages = map[string]language{
	"en": {sentences: []string{
		"Can you explain how the {adj} {noun} affects the {idea} of a {thing}, and why it matters in practice?",
		"I have been trying to {verb} the {thing} for {n} days, but the {noun} keeps getting in the way.",
		"Write a short summary of the {noun} for someone who has never had to {verb} a {thing} before.",
		"The main difference is that a {thing} needs a {adj} {noun}, whereas most other approaches do not.",
		"{first} buys {n} of them at ${price} each and then gives {n} to a friend. How many are left?",
		"In {year}, {company} moved its offices to {city} and began to sell across {country}.",
		"According to {name}, the {idea} behind the {noun} was never meant to be {adj}.",
		"First, check whether the {thing} is still {adj}; if it is not, {verb} it again and compare the results.",
		"However, this only works when the {noun} is small enough to fit within the {thing}.",
		"What are the pros and cons of using {tech} rather than {tech} for a {adj} {noun}?",
		"Our order {id} for the {product} was due on {month} 12 and has not arrived yet.",
		"That gives {n} * {n} = {id} in total, which is about {n}% more than we had expected.",
		"If you would rather not {verb} it yourself, there are several {adj} options worth considering.",
		"Many people assume that {idea} depends on the {noun}, although the evidence for this is mixed.",
		"Please keep the answer under {n} words, use plain language, and do not repeat the question.",
		"\n- **Step {n}:** {verb} the {thing}, then wait until the {noun} looks {adj}.",
		"Thanks, that helps. I'm still not sure what happens to the {noun} when we {verb} the {thing}.",
		"See https://docs.example.com/{var}/{hex}?page={n} for more about the {noun} and its limits.",
		"A good rule of thumb is to start with the most {adj} {thing} and work backwards from there.",
		"It was a {adj} morning, and nobody in the {noun} wanted to {verb} before the others had woken up.",
	}},
	"de": {list("Könnten Sie mir bitte erklären, warum die {noun} seit {n} Tagen nicht bearbeitet wurde?|" +
		"Im Jahr {year} hat {name} die {noun} in {city} übernommen.|Die {noun} kostet {price} Euro und ist ab nächster Woche verfügbar.|" +
		"Wir haben die {noun} geprüft und dabei keine größeren Fehler gefunden.|Fasse die {noun} in höchstens {n} Wörtern zusammen."),
		list("Jürgen Müller|Anna Schäfer|Lukas Becker|Sabine Krüger|Mehmet Yılmaz"), list("Rechnung|Lieferung|Bestellung|Änderung|Wohnung|Versicherung|Anfrage")},
	"es": {list("¿Podrías explicarme por qué la {noun} lleva {n} días sin respuesta?|En {year}, {name} presentó la {noun} en {city}.|" +
		"La {noun} cuesta {price} euros y estará disponible la próxima semana.|Hemos revisado la {noun} y no encontramos ningún error.|Resume la {noun} en menos de {n} palabras."),
		list("José García|María Fernández|Lucía Muñoz|Andrés Pérez|Carmen Ruiz"), list("factura|entrega|solicitud|reclamación|propuesta|póliza|reserva")},
	"fr": {list("Pourriez-vous m'expliquer pourquoi la {noun} est bloquée depuis {n} jours ?|En {year}, {name} a présenté la {noun} à {city}.|" +
		"La {noun} coûte {price} euros et sera prête la semaine prochaine.|Nous avons vérifié la {noun} et n'avons trouvé aucune erreur.|Résume la {noun} en moins de {n} mots."),
		list("François Lefèvre|Hélène Martin|Chloé Dubois|Karim Benali|Étienne Moreau"), list("facture|livraison|commande|réclamation|réservation|demande|procédure")},
	"nl": {list("Kunt u uitleggen waarom de {noun} al {n} dagen niet is verwerkt?|In {year} heeft {name} de {noun} in {city} overgenomen.|" +
		"De {noun} kost {price} euro en is vanaf volgende week beschikbaar.|We hebben de {noun} nagekeken en geen fouten gevonden.|Vat de {noun} samen in hoogstens {n} woorden."),
		list("Jan de Vries|Sanne van Dijk|Pieter Bakker|Fleur Jansen|Daan Visser"), list("factuur|levering|bestelling|wijziging|woning|verzekering|aanvraag")},
	"pt": {list("Pode explicar por que a {noun} está parada há {n} dias?|Em {year}, {name} apresentou a {noun} em {city}.|" +
		"A {noun} custa {price} reais e ficará pronta na próxima semana.|Já verificámos a {noun} e não encontrámos nenhum erro.|Resuma a {noun} em menos de {n} palavras."),
		list("João Gonçalves|Ana Conceição|Luís Araújo|Beatriz Silva|Paulo Santos"), list("fatura|entrega|encomenda|reclamação|proposta|apólice|reserva")},
	"da": {list("Kan du forklare, hvorfor {noun} ikke er blevet behandlet i {n} dage?|I {year} overtog {name} {noun} i {city}.|" +
		"Vi regner med, at {noun} koster {price} kroner og er klar i næste uge.|Vi har gennemgået {noun} og fandt ingen større fejl.|Beskriv {noun} med højst {n} ord."),
		list("Søren Jørgensen|Mette Nielsen|Lars Møller|Freja Hansen|Åse Larsen"), list("regningen|leveringen|bestillingen|ændringen|boligen|forsikringen|ansøgningen")},
	"zh": {list("请问为什么我的{noun}已经{n}天没有处理了？|{year}年，{name}在上海负责这个{noun}。|这个{noun}的费用是{price}元，下周就可以完成。|" +
		"我们已经检查过{noun}，目前没有发现明显的问题。|请用不超过{n}个字总结一下这份{noun}的主要内容。"),
		list("王小明|李娜|张伟|陈静怡|刘建国"), list("订单|发票|合同|申请|项目|报告|保险")},
	"ko": {list("제 {noun} 처리가 왜 {n}일째 지연되고 있는지 설명해 주시겠어요?|{year}년에 {name} 씨가 서울에서 {noun} 업무를 맡았습니다.|" +
		"이번 {noun} 비용은 {id}원이며 다음 주에 완료됩니다.|{noun} 내용을 확인했지만 특별한 문제는 발견되지 않았습니다.|이 {noun} 내용을 {n}자 이내로 요약해 주세요."),
		list("김민준|이서연|박지훈|최수빈|정하은"), list("주문|청구서|계약|신청|배송|보고서|보험")},
}

var sourceCode = []string{
	"```python\ndef load_{var}({var}, limit={n}):\n    \"\"\"Return the {adj} {noun}.\"\"\"\n    result = []\n    for i, item in enumerate({var}):\n" +
		"        if item[\"{var}\"] > {n}:\n            result.append((i, item.get('{var}', 0.{n})))\n    return sorted(result)[:limit]\n```",
	"```js\nconst {var} = await fetch(`/api/v2/{var}/{id}`, { method: 'POST' });\nif (!res.ok) {\n  throw new Error(\"could not {verb}: \" + res.status);\n}\n" +
		"export default {var}.map((x) => x.{var} * {n});\n```",
	"```sql\nSELECT o.{var}, COUNT(*) AS total\nFROM orders o JOIN items i ON i.{var} = o.id\nWHERE o.created_at >= '{year}-03-01' AND i.price < {price}\nGROUP BY 1 LIMIT {n};\n```",
	`{"id": "{uuid}", "title": "{product}", "price": {price}, "stock": {n}, "tags": ["{adj}", "{thing}"], "updated": "{year}-05-17T09:41:07Z"}`,
}

var cleanLogLines = []string{
	`10.0.3.7 - - [17/May/2026:09:41:07 +0000] "GET /api/v2/{var}/{id}?page={n} HTTP/1.1" 200 {id} "-" "okhttp/4.12.0"`,
	`level=info ts=2026-05-17T09:41:07.{n}Z caller=handler.go:{n} msg="request completed" request_id={uuid} duration={price}ms status=200`,
	`{"level":"warn","time":"2026-05-17T09:41:07.{n}Z","logger":"{var}","msg":"retrying the {noun}","attempt":{n},"trace":"{hex}"}`,
	`2026-05-17 09:41:07,{n} INFO [pool-2-thread-{n}] com.example.shop.OrderService - Order {id} moved to SHIPPED in {n} ms`,
	`Connection to db-{n}.internal:5432 closed after {n} queries, {id} bytes sent (session {hex})`,
	`Cache miss for key {var}:{id}; loading the {noun} from the primary store took {price} ms`,
}

var personalLogLines = []string{
	`2026-05-17 09:41:07,{n} INFO Password reset link sent to {email} (request {uuid})`,
	`level=warn msg="failed login" client={ip} attempts={n} request_id={uuid}`,
}
