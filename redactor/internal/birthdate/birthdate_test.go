package birthdate_test

import (
	"testing"

	"github.com/scrim/scrim/redactor/internal/detect/detecttest"
)

func TestCues(t *testing.T) {
	detecttest.Check(t, "DATE_OF_BIRTH",
		"I was born on «July 15, 1961» in Leeds", "DOB «07/18/1956», seen 01/02/2024", "d.o.b. «5.3.85»", "born in Leeds on the «5th of March 1985».",
		"The date of birth for Ann Lee is «1985-03-05».", "DOB (DD/MM/YYYY): «05/03/1985»", "my birthday is «March twenty-first»", "dob «05MAR1985»",
		"Date of birth:\n«5 Mar 1985»", "DOB «19850305»", "«3/5/1985» is my birthday",
		"her bday is «7/4».", "nato a Roma il «10/12/1985»", "дата рождения «05.03.1985»", "data urodzenia «05.03.1985»",
		"geboren am «5. März 1985»", "Ich bin am «05.03.1985» in Bonn geboren", "née le «1er août 1985»", "nací el «5 de marzo de 1985»",
		"data de nascimento: «05/03/1985»", "geboortedatum «5 maart 1985»", "født den «5. marts 1985»", "född «1985-03-05»",
		"出生日期是«1985年3月5日»。", "他«一九八五年三月五日»出生", "생년월일은 «1985년 3월 5일»입니다", "«1985년 3월 5일»생",

		"shipped on 2024-03-05", "born in 1985", // no cue, no date
		"战斗发生于1931年9月15日", "born in Leeds, died 5 March 1985", "the birthday party is on 5 March 2027", "I was born here. On 5 March 2020 we left", // other events
		"dob 45/45/1985", "DOB is required",
	)
}

func TestKeys(t *testing.T) {
	detecttest.Check(t, "DATE_OF_BIRTH",
		"dob⇒«1985-03-05»", "dateOfBirth⇒«1985-03-05»T00:00:00Z", "birth_date⇒«19850305»", "birthday⇒«03/05»", "birth_year⇒«1985»",
		"dob⇒Tue, «5 Mar 1985»", "patient_dob=«850305» id=7", "birthDate: «March 5, 1985»", "dob=datetime.date(«1985, 3, 5»)",

		"dob⇒YYYY-MM-DD", "dob⇒null", // no date
		"dob_updated_at⇒2024-03-05", "birth_weight⇒3400", "created⇒1985-03-05", // other fields
	)
}

func TestOtherLanguagesAndEvents(t *testing.T) {
	detecttest.Check(t, "DATE_OF_BIRTH",
		"родился «14 марта 1987» года", "Data urodzenia: «14 marca 1987»", "doğum tarihi «14 Mart 1987»", "born «1987 march 14»",
		"Is «11/02/1979» your date of birth?", "DOB corrected from «02/11/1979» to «11/02/1979».", "«14 March 1987» is my date of birth",

		"born in 2009 out of need", "born in 2009 out", "Born to Run was released on August 25, 1975", "birthday campaign starts 2027-03-01", "birthday_bonus⇒500",
	)
}
