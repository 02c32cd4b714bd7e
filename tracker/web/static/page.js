// The server draws the page. This puts each part in its place, and sends the taps back.

import "./answering.js";
import { connect } from "./connection.js";

connect();
