// One process, so that the browser starts once.

import "./explain";
import "./practise";
import "./compare";
import "./play";
import "./own";
import "./links";
import "./bad-input";
