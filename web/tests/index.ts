// One process, so that the browser starts once.

import "./work";
import "./explain";
import "./practise";
import "./exercises";
import "./compare";
import "./play";
import "./own";
import "./links";
import "./bad-input";
