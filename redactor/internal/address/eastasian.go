package address

import (
	"strings"

	"github.com/scrim/scrim/redactor/internal/site"
)

var eastAsianRule = site.NewRule(Entity, "east-asian-address", 0.8, 10)

// Each character is a word, so these lists are searched for one.
const (
	chineseStreets = "路街道巷弄胡同里村"
	chineseNumbers = "号號弄"
	chineseBlocks  = "栋棟幢"
	chineseAreas   = "省市区區县縣镇鎮乡鄉州"
	chineseUnits   = "号號楼樓栋棟幢座室层層元弄"
	// chineseLeads end the sentence before an address: 住在, 地址是, 寄到.
	chineseLeads = "在是到至于於为為址往给給的了我你他她请請从從去和与"
	// chineseNotStreets end in a character of chineseStreets.
	chineseNotStreets = "知道 频道 頻道 通道 轨道 报道 报导 线路 線路 电路 铁路 鐵路 赛道 跑道 车道 公里 这里 那里 哪里 渠道 管道 网路 網路 思路 一路"

	japaneseTowns = "市区町村郡"

	koreanStreets = "로길"
	koreanLots    = "동리가"
	koreanAreas   = "시도구군읍면동"
	koreanUnits   = "동호층"
	koreanCities  = "서울 부산 대구 인천 광주 대전 울산 세종 경기 강원 충북 충남 전북 전남 경북 경남 제주"
)

// isOneOf reports whether word i is one of the wide characters in list.
func (t text) isOneOf(i int, list string) bool {
	const size = len("路") // of each
	if !t.isWide(i) {
		return false
	}
	word := t.Word(i)
	for ; len(list) >= size && len(word) == size; list = list[size:] {
		if list[2] == word[2] && list[1] == word[1] && list[0] == word[0] {
			return true
		}
	}
	return false
}

func (t text) isWide(i int) bool { return t.has(i) && t.IsWide(t.start(i)) }

// findEastAsian looks around the number at word i, and reports whether a wide character stands before it.
func (t text) findEastAsian(number int) bool {
	if !t.isWide(number-1) || len(t.gap(number)) > 1 || strings.TrimSpace(t.gap(number)) != "" {
		return false
	}
	if t.isTaken(number) && t.isTaken(number+2) {
		return true
	}
	switch {
	case t.isOneOf(number+1, chineseNumbers+chineseBlocks) && len(t.gap(number+1)) <= 1:
		t.findChinese(number)
	case t.isOneOf(number-1, koreanStreets+koreanLots):
		t.findKorean(number)
	case t.gap(number+1) == "-" && t.isNumber(number+1), t.isOneOf(number+1, "丁番"):
		t.findJapanese(number)
	}
	return true
}

// findJapanese reads 東京都渋谷区神南1-2-3 and 大阪市北区梅田3丁目1番1号 from the first number.
func (t text) findJapanese(number int) {
	const longestName, longestDistrict, mostParts = 20, 8, 8
	first, municipal := number, false
	for first > number-longestName && t.isHan(first-1) && t.gap(first) == "" && (municipal || first > number-longestDistrict) {
		first--
		// A district's name stands between the town and the number.
		municipal = municipal || first < number-1 && t.isOneOf(first, japaneseTowns) && t.isHan(first-1)
	}
	last := number
	for i := number + 1; i <= number+mostParts && (t.gap(i) == "" || t.gap(i) == "-") && (t.isNumber(i) || t.isOneOf(i, "丁目番地号")); i++ {
		last = i
	}
	if municipal && t.digits(number) <= len("1234") && !t.isYear(number) && !t.isOneOf(last+1, "年月日人名个個件時时天歳岁%线線") {
		t.Add(eastAsianRule, t.start(first), t.end(last))
	}
}

// isHan reports whether word i is a Chinese character, or the small ke of Japanese place names.
func (t text) isHan(i int) bool {
	return t.isWide(i) && (t.Word(i) >= "一" && t.Word(i) <= "\u9fff" && !t.isOneOf(i, "的在是有了") || t.isOneOf(i, "ケヶ々"))
}

// findChinese reads 北京市朝阳区建国路88号3号楼502室 from the house number.
func (t text) findChinese(number int) {
	const longestName, longestAreas, longestBuilding = 6, 28, 10
	street := number - 1
	if t.isOneOf(street, "段甲乙") { // 忠孝东路四段
		for street--; street > number-4 && !t.isOneOf(street, chineseStreets); {
			street--
		}
	}
	if !t.isWide(street) || !t.isWide(street-1) {
		return
	}
	// A block in an estate has no street, and needs its city and district instead.
	onStreet := t.isOneOf(street, chineseStreets) && !strings.Contains(chineseNotStreets, t.S[t.start(street-1):t.end(street)])
	if !onStreet && !t.isOneOf(number+1, chineseBlocks) && !t.isOneOf(number+2, "楼樓院") {
		return
	}
	areas := 0
	first, stop := street, street-longestName
	if !onStreet {
		stop -= longestName
	}
	for first > max(stop, street-longestAreas) && t.isWide(first-1) &&
		(t.gap(first) == "" || t.gap(first) == " " && t.isOneOf(first-1, chineseAreas)) && !t.isOneOf(first-1, chineseLeads) {
		if first--; t.isOneOf(first, chineseAreas) {
			stop, areas = first-longestName, areas+1
		}
	}
	if first == street || !onStreet && areas < 2 {
		return
	}
	last := number + 1
	for i := last + 1; i <= min(last+longestBuilding, number+3*longestBuilding) && t.has(i) &&
		(t.gap(i) == "" || t.gap(i) == " " || t.gap(i) == "-") && !t.isOneOf(i, chineseLeads); i++ {
		if t.isOneOf(i, chineseUnits) && (!t.isWide(i-1) || i == last+1 || t.isOneOf(i-1, "单單一二三四五六七八九十")) &&
			(t.Word(i) != "元" || t.isWide(i-1)) ||
			i == last+1 && t.digits(i) > 0 && t.digits(i) <= 4 && !t.isWide(i+1) {
			last = i
		}
	}
	t.Add(eastAsianRule, t.start(first), t.end(last))
}

// spacedStart returns the first word of the run without spaces that ends at word i.
func (t text) spacedStart(i int) int {
	const longest = 12
	for stop := i - longest; i > stop && t.gap(i) == ""; {
		i--
	}
	return i
}

// findKorean reads 서울시 강남구 테헤란로 152, 3층 and 역삼동 123-45 from the building's number.
func (t text) findKorean(number int) {
	const mostAreas = 4
	first, areas := t.spacedStart(number-1), 0
	if number-first < 2 || strings.HasSuffix(t.S[:t.end(number-1)], "으로") {
		return
	}
	for ; areas < mostAreas && t.gap(first) == " "; areas++ {
		area := t.spacedStart(first - 1)
		if name := t.S[t.start(area):t.end(first-1)]; first-area < 2 ||
			!t.isOneOf(first-1, koreanAreas) && !strings.Contains(koreanCities, name) {
			break
		}
		first = area
	}
	last := number
	if t.isOneOf(last+1, "번") && t.isOneOf(last+2, "길") { // 판교로 256번길 25
		last++
	}
	alley := t.isOneOf(last+1, "길") && t.digits(last+2) > 0
	if alley {
		last += 2
	}
	if t.gap(last+1) == "-" && t.isNumber(last+1) {
		last++
	}
	lot := t.isOneOf(last+1, "번") && t.isOneOf(last+2, "지")
	if lot {
		last += 2
	}
	// 로 and 가 are also particles, and then the number has a counter: 차로 30분.
	if !lot && t.gap(last+1) == "" && !t.isOneOf(last+1, "에으로입이번을를은는") || t.isQuantity(last) {
		return
	}
	house := last
	last = t.koreanUnitsEnd(last)
	_, announced := t.CueBefore(koreanCue, t.start(first), len("는 : "))
	sure := alley || lot || last > house || announced
	if areas > 1 || sure || areas == 1 && t.isOneOf(t.areaEnd(first), "구시군") && !t.isOneOf(number-1, "가") {
		t.Add(eastAsianRule, t.start(first), t.end(last))
	}
}

// areaEnd returns the last word of the run without spaces that starts at word i.
func (t text) areaEnd(i int) int {
	for t.gap(i+1) == "" {
		i++
	}
	return i
}

// koreanUnitsEnd returns the last word of the building, floor and flat after word last.
func (t text) koreanUnitsEnd(last int) int {
	const longestBuilding = 12
	for i, stop := last+1, last+3*longestBuilding; i <= min(stop, last+longestBuilding) && t.has(i) &&
		strings.Trim(t.gap(i), " ,") == ""; i++ {
		if t.isOneOf(i, koreanUnits) && t.digits(i-1) > 0 && i-1 > last {
			last = i
		}
	}
	return last
}
